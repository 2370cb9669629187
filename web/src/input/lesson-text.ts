/** At the top level of YAML, or anywhere in JSON. */
const LESSON = /^kind: *["']?Lesson\b|"kind": *"Lesson"/m;

/** Tells without parsing, since a lesson has a reader of its own. */
export function isLessonText(text: string): boolean {
  return LESSON.test(text);
}
