// The classroom file with a course in it. The course is its link, which needs no escaping in HTML.
import type { CourseFile } from "./course-file.ts";
import { COURSE_LINK, encodeLink } from "./links.ts";

/** The first thing in the head after the character set, in place of any earlier course. */
const PLACE = /(<meta charset="utf-8">)(?:\s*<meta name="schedscope-course" [^>]*>)?/;

export async function offlinePage(classroom: string, { text }: CourseFile): Promise<string> {
  const link = await encodeLink(COURSE_LINK, text);
  return classroom.replace(PLACE, `$1\n<meta name="schedscope-course" content="${link}">`);
}
