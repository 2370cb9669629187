import { decode } from "../../input/decode.ts";
import { isLessonText } from "../../input/lesson-text.ts";
import type { Source } from "../../input/read.ts";
import { Figure } from "./figure.ts";
import type { Live, Start } from "./live.ts";

export async function start(start: Start): Promise<Live> {
  const text = textOf(start.sources.main.content);
  if (isLessonText(text)) return (await import("./lesson.ts")).startLesson(text, start);
  const figure = new Figure(start);
  await figure.open();
  return figure;
}

/** Of objects, only a lesson is worth writing out. */
function textOf(content: Source["content"]): string {
  if (typeof content === "string") return content;
  if (content instanceof Uint8Array) return decode(content);
  return "kind" in content && content.kind === "Lesson" ? JSON.stringify(content) : "";
}
