// A link's fragment is `#share=`, a version, a dot, and zlib-compressed JSON in base64url.
import type { Work } from "../store/store.ts";
import { packFragment, unpackFragment } from "./fragment.ts";
import { parseWork, Unreadable } from "./work-format.ts";

export interface Shared extends Work {
  /** Where the sender stood. */
  beat: number;
  /** Of the present branch's run. */
  digest: string;
}

const FORMAT = { prefix: "#share=", version: 1, file: "scenario file" };

export function isLink(fragment: string): boolean {
  return fragment.startsWith(FORMAT.prefix);
}

export function encodeLink(shared: Shared): Promise<string> {
  return packFragment(FORMAT, JSON.stringify({ version: FORMAT.version, ...shared }));
}

/** Rejects with `Unreadable`. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const json = await unpackFragment(FORMAT, fragment);
  const { branches, branch, beat, digest } = parseWork(json, FORMAT.version);
  if (!Number.isInteger(beat) || typeof digest !== "string") throw new Unreadable("is damaged");
  return { branches, branch, beat: beat as number, digest };
}
