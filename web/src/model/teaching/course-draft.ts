// A course while a teacher puts it together in the page.
import type { Fields } from "../editing/drafts.ts";
import { LessonFile } from "../lessons/lesson-file.ts";
import { builtInLesson, CourseFile, isBuiltIn } from "./course-file.ts";

export interface CourseDraft {
  title: string;
  description: string;
  lessons: LessonFile[];
  /** The course that it was opened from. It keeps that name for as long as it keeps the title. */
  opened?: { name: string; title: string };
}

const EMPTY_DRAFT: CourseDraft = { title: "", description: "", lessons: [] };

export function draftOf({ course, lessons }: CourseFile): CourseDraft {
  const { name, title, description = "" } = course;
  return { title, description, lessons, opened: { name, title } };
}

/** Nothing until it has a title and a lesson. Throws `InputError` if it is too large. */
export function courseOf({ title, description, lessons, opened }: CourseDraft) {
  if (!title.trim() || lessons.length === 0) return undefined;
  const name = opened?.title === title ? opened.name : undefined;
  return CourseFile.of({ name, title: title.trim(), description }, lessons);
}

/** In the place of the lesson of that name, or else at the end. */
export function withLesson(draft: CourseDraft, file: LessonFile): CourseDraft {
  const index = draft.lessons.findIndex(({ lesson }) => lesson.name === file.lesson.name);
  return {
    ...draft,
    lessons: index < 0 ? [...draft.lessons, file] : draft.lessons.with(index, file),
  };
}

export function storedForm({ lessons, ...rest }: CourseDraft): Fields {
  const texts = lessons.map((file) => (isBuiltIn(file) ? file.lesson.name : file.text));
  return { course: JSON.stringify({ ...rest, lessons: texts }) };
}

export function storedDraft(stored: Fields | undefined): CourseDraft {
  if (!stored) return EMPTY_DRAFT;
  try {
    const draft = JSON.parse(stored.course) as Omit<CourseDraft, "lessons"> & { lessons: string[] };
    const lessons = draft.lessons.map((text) => builtInLesson(text) ?? new LessonFile(text));
    return { ...EMPTY_DRAFT, ...draft, lessons };
  } catch {
    return EMPTY_DRAFT;
  }
}
