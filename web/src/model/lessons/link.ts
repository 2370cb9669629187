// A lesson's link is `#lesson=`, a version, a dot, and its YAML, packed as a playground's link is.
import { packFragment, reason, unpackFragment } from "../sharing/fragment.ts";

const FORMAT = { prefix: "#lesson=", version: 1, file: reason("Link.LessonFile") };

export function isLessonLink(fragment: string): boolean {
  return fragment.startsWith(FORMAT.prefix);
}

export function encodeLessonLink(text: string): Promise<string> {
  return packFragment(FORMAT, text);
}

/** Rejects with `Unreadable`. */
export function decodeLessonLink(fragment: string): Promise<string> {
  return unpackFragment(FORMAT, fragment);
}
