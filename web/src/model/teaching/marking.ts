// Marks a class's hand-ins against the teacher's copy of a course.
import { groupBy } from "../../base/group-by.ts";
import { sentence } from "../../base/reason.ts";
import { InputError } from "../../input/input-error.ts";
import type { LessonFile } from "../lessons/lesson-file.ts";
import type { CourseFile } from "./course-file.ts";
import { digestOf, type HandIn, type Received } from "./hand-in.ts";
import { type Mark, type MarkingOptions, PartMarker } from "./part-marker.ts";
import { reason } from "./reasons.ts";

export interface StudentMarks {
  student: string;
  source: string;
  /** By the course's lessons, and then by their parts. */
  lessons: Mark[][];
  notes: string[];
}

export interface ClassMarks {
  /** By name. */
  students: StudentMarks[];
  /** The hand-ins that are not marked. */
  leftOut: InputError[];
}

export interface Watcher {
  signal?: AbortSignal;
  onProgress?: (done: number, all: number) => void;
}

/** It remembers what it has played, so marking again costs only what is new. */
export class Marker {
  readonly #course: CourseFile;
  readonly #lessons: { file: LessonFile; digest: string; parts: PartMarker[] }[];

  constructor(course: CourseFile, options: MarkingOptions) {
    this.#course = course;
    this.#lessons = course.lessons.map((file) => ({
      file,
      digest: digestOf(file),
      parts: file.exercises.map((exercise) => new PartMarker(file, exercise, options)),
    }));
  }

  /** Call it again only once it has ended. */
  async mark(received: Received[], { signal, onProgress }: Watcher = {}): Promise<ClassMarks> {
    const { accepted, leftOut } = this.#sort(received);
    const students: StudentMarks[] = [];
    for (const { source, handIn } of accepted) {
      onProgress?.(students.length, accepted.length);
      const lessons: Mark[][] = [];
      for (const { file, parts } of this.#lessons) {
        const work = handIn.lessons.find(({ name }) => name === file.lesson.name)?.parts ?? [];
        const marks: Mark[] = [];
        for (const [index, marker] of parts.entries()) {
          signal?.throwIfAborted();
          marks.push(await marker.mark(work.find(({ part }) => part === index + 1)));
        }
        lessons.push(marks);
      }
      students.push({ student: handIn.student, source, lessons, notes: this.#notesOn(handIn) });
    }
    // Either may be the newer one, or the work of someone else, so the teacher must choose.
    for (const namesakes of groupBy(students, ({ student }) => plainName(student)).values()) {
      if (namesakes.length === 1) continue;
      for (const { notes } of namesakes) notes.unshift(sentence(reason("Marks.SameName")));
    }
    students.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true }));
    return { students, leftOut };
  }

  #sort(received: Received[]) {
    const accepted = new Map<string, { source: string; handIn: HandIn }>();
    const leftOut: InputError[] = [];
    const ours = this.#course.course.name;
    for (const one of received) {
      if ("error" in one) {
        leftOut.push(one.error);
        continue;
      }
      const { course: theirs, student, lessons } = one.handIn;
      const key = JSON.stringify([plainName(student), lessons]);
      const first = accepted.get(key);
      const why =
        theirs === ours
          ? first && reason("HandIn.Duplicate", { source: first.source, student })
          : reason("HandIn.OtherCourse", { student, theirs, ours });
      if (why) leftOut.push(new InputError(why, { source: one.source }));
      else accepted.set(key, one);
    }
    return { accepted: [...accepted.values()], leftOut };
  }

  #notesOn({ lessons }: HandIn): string[] {
    return lessons.flatMap(({ name: lesson, digest }) => {
      const ours = this.#lessons.find(({ file }) => file.lesson.name === lesson);
      if (!ours) return sentence(reason("Marks.OtherLesson", { lesson }));
      return ours.digest === digest ? [] : sentence(reason("Marks.OtherVersion", { lesson }));
    });
  }
}

export function countOf(result: Mark["result"], marks: Mark[]): number {
  return marks.filter((mark) => mark.result === result).length;
}

/** A line for each part that was tried and got no mark. */
export function detailsOf({ lessons }: StudentMarks, course: CourseFile): string[] {
  return lessons.flatMap((marks, index) => {
    const { lesson, exercises } = course.lessons[index];
    return marks.flatMap(({ result, why = "" }, part) => {
      if (result === "right" || result === "missing") return [];
      const { title } = exercises[part];
      return sentence(reason("Marks.Detail", { lesson: lesson.name, part: part + 1, title, why }));
    });
  });
}

function plainName(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}
