// An exam's link is `#v=1&tasks=10&seed=TEXT`.
import { GENERATOR, LENGTHS, type Paper } from "./paper.ts";

export const LONGEST_SEED = 60;

export function fragmentOf({ seed, tasks }: Paper): string {
  return `#${new URLSearchParams({ v: `${GENERATOR}`, tasks: `${tasks}`, seed }).toString()}`;
}

/** Throws an `Error` that says what is wrong with the link. */
export function paperAt(fragment: string): Paper {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const [version, tasks] = [Number(fields.get("v")), Number(fields.get("tasks"))];
  const seed = seedOf(fields.get("seed") ?? "");
  if (version > GENERATOR)
    throw new Error("This link is from a newer schedscope, whose exams differ. Open it there.");
  if (version !== GENERATOR || !seed || !LENGTHS.some((length) => length.tasks === tasks))
    throw new Error("This link names no exam. It may have been cut short; ask for it again.");
  return { seed, tasks };
}

/** So that a seed that is read out in class gives one exam, however it is typed. */
export function seedOf(typed: string): string {
  return typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, "-");
}

export function newSeed(): string {
  return `${100_000 + (crypto.getRandomValues(new Uint32Array(1))[0] % 900_000)}`;
}
