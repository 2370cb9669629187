import type { LessonFile } from "../lessons/lesson-file.ts";
import { Progress } from "../lessons/progress.ts";
import { COURSE } from "./course.ts";

/** How far a learner has come in the course, as it is stored now. */
export class CourseProgress {
  readonly #partsDone = new Map<LessonFile, number>();

  constructor(storage?: () => Storage) {
    for (const file of COURSE) {
      const progress = new Progress(file.lesson.name, storage);
      this.#partsDone.set(file, file.exercises.filter((_, part) => progress.of(part).done).length);
    }
  }

  partsDone(file: LessonFile): number {
    return this.#partsDone.get(file) ?? 0;
  }

  isDone(file: LessonFile): boolean {
    return this.partsDone(file) === file.exercises.length;
  }

  get hasBegun(): boolean {
    return COURSE.some((file) => this.partsDone(file) > 0);
  }

  /** Goes on from the furthest lesson that was begun. Those that were skipped come last. */
  get next(): LessonFile | undefined {
    const furthest = COURSE.findLastIndex((file) => this.partsDone(file) > 0);
    return [...COURSE.slice(Math.max(0, furthest)), ...COURSE].find((file) => !this.isDone(file));
  }
}
