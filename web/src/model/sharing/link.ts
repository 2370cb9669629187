// A link's fragment is `#share=`, a version, a dot, and zlib-compressed JSON in base64url.
import type { Work } from "../store/work.ts";
import { packFragment, reason, unpackFragment } from "./fragment.ts";
import { parseWork, Unreadable, VERSION } from "./work-format.ts";

export interface Shared extends Work {
  /** Where the sender stood, in version 1. Since then, that is the present branch's `place`. */
  beat?: number;
  /** Of the present branch's run. */
  digest: string;
}

const FORMAT = { prefix: "#share=", version: VERSION, file: reason("Link.ScenarioFile") };
const FAULTS = { damaged: reason("Link.Damaged"), newer: reason("Link.Newer") };

export function isLink(fragment: string): boolean {
  return fragment.startsWith(FORMAT.prefix);
}

export function encodeLink(shared: Shared): Promise<string> {
  return packFragment(FORMAT, JSON.stringify({ version: VERSION, ...shared }));
}

/** Rejects with `Unreadable`. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const json = await unpackFragment(FORMAT, fragment);
  const { version, branches, branch, beat, digest } = parseWork(json, FAULTS);
  const hasPlace = version === 1 ? Number.isInteger(beat) : branches[branch].place !== undefined;
  if (!hasPlace || typeof digest !== "string") throw new Unreadable(FAULTS.damaged);
  return { branches, branch, digest, ...(version === 1 && { beat: beat as number }) };
}
