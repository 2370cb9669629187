// Links to a course and to a hand-in. They travel in mail, so each has a mark at its end: once the
// line breaks are taken out, nothing else would tell it from the words that follow.
import { InputError } from "../../input/input-error.ts";
import { type Format, packFragment, unpackFragment } from "../sharing/fragment.ts";
import { Unreadable } from "../sharing/work-format.ts";
import { reason } from "./reasons.ts";

export const COURSE_LINK = {
  prefix: "#course=",
  version: 1,
  file: reason("CourseFile.LinkStandIn"),
};
export const HAND_IN_LINK = { prefix: "#handin=", version: 1, file: reason("HandIn.LinkStandIn") };

/** Line breaks, quoted-printable's too, and the marks of a quoted reply. */
const MAIL_MARKS = /=\r?\n|[\s>\u00AD\u200B]|%20|%0A|%0D/gi;

export async function encodeLink(format: Format, text: string): Promise<string> {
  return `${await packFragment(format, text)}.end`;
}

/** The fragments of that format anywhere in a text, as `encodeLink` gave them. */
export function linksIn({ prefix }: Format, text: string): string[] {
  // A mail filter may have put the whole link inside an address of its own.
  // A line that ends at the = loses it, since that is quoted-printable's mark.
  const link = new RegExp(`(?:#|%23)${prefix.slice(1, -1)}(?:=3D|=|%3D)?(\\d+\\.[\\w-]*)`, "gi");
  return [...text.replace(MAIL_MARKS, "").matchAll(link)].map(([, data]) => `${prefix}${data}.end`);
}

/** Rejects with an `InputError`. */
export function decodeLink(format: Format, link: string, source?: string): Promise<string> {
  return unpackFragment(format, link.replace(/\.end$/, "")).catch((error: unknown) => {
    throw error instanceof Unreadable ? new InputError(error.message, { source }) : error;
  });
}
