// What links and saved work have in common: branches, read from text that cannot be trusted.
import { MAX_NESTING } from "../engine/limits.ts";
import type { Work } from "../store/store.ts";

/** Stored text that this release cannot open. The message completes "It …". */
export class Unreadable extends Error {
  override readonly name = "Unreadable";
}

export const NEWER =
  "was made by a newer schedscope. Reload the page, or open it where it was made";

/** The work in `json`, and the fields beside it. The engine checks the scenarios themselves. */
export function parseWork(json: string, version: number): Work & Record<string, unknown> {
  let parsed: (Partial<Work> & { version?: unknown }) | null;
  try {
    parsed = JSON.parse(json) as typeof parsed;
  } catch {
    throw new Unreadable("is damaged");
  }
  if (typeof parsed?.version === "number" && parsed.version > version) throw new Unreadable(NEWER);
  const { branches, branch } = parsed ?? {};
  const wellFormed =
    parsed?.version === version &&
    Array.isArray(branches) &&
    typeof branch === "number" &&
    branch in branches &&
    branches.every((one) => typeof one?.name === "string" && one.scenario?.kind === "Scenario") &&
    !isTooDeep(branches, MAX_NESTING + 3);
  if (!wellFormed) throw new Unreadable("is damaged");
  return { ...parsed, branches, branch };
}

function isTooDeep(value: unknown, room: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}
