import { isMapping } from "../../input/values.ts";
import { StoredEntry } from "../editing/stored-entry.ts";
import { fingerprint } from "../sharing/digest.ts";
import type { LessonFile } from "./lesson-file.ts";
import type { Changes } from "./lesson.ts";

const PREFIX = "schedscope.lesson.";
const VERSION = 1;

export interface PartProgress {
  done?: boolean;
  /** The text of the answer that was picked. */
  answer?: string;
  work?: Changes;
  /** The work that last met the goals, once the learner has gone on to change it. */
  solved?: Changes;
}

/** A lesson that is not built in is known by its exact text, so a changed one starts afresh. */
export function progressKey({ lesson, text }: LessonFile, isBuiltIn: boolean): string {
  return isBuiltIn ? lesson.name : `${lesson.name}.${fingerprint(text)}`;
}

/** How far a learner has come in one lesson. Each lesson has an entry of its own in storage. */
export class Progress {
  #parts: Record<string, unknown> = {};
  readonly #entry: StoredEntry;

  constructor(lesson: string, storage = () => localStorage) {
    this.#entry = new StoredEntry(PREFIX + lesson, VERSION, storage, {
      newerRelease: "Progress is not saved, since a newer schedscope has saved this lesson's.",
      noStorage: "Progress is not saved, since this browser's storage is full or blocked.",
    });
    this.#read();
  }

  /** Why changes are not being saved, if they are not. */
  get problem(): string {
    return this.#entry.problem;
  }

  of(part: number): PartProgress {
    const stored = this.#parts[part];
    return isMapping(stored) ? stored : {};
  }

  update(part: number, change: PartProgress): void {
    // Another tab may have got further in another part.
    this.#read();
    const before = this.of(part);
    const after = { ...before, ...change };
    // Trying something else after a task is done must not cost the learner their mark.
    if (change.done) delete after.solved;
    else if (before.done && "work" in change) after.solved ??= before.work;
    this.#parts = { ...this.#parts, [part]: after };
    this.#entry.write({ parts: this.#parts });
  }

  clear(): void {
    this.#parts = {};
    this.#entry.remove();
    // Another tab that found no entry would write its own parts back.
    this.#entry.write({ parts: {} });
  }

  #read(): void {
    const { parts } = this.#entry.read();
    if (isMapping(parts)) this.#parts = parts;
  }
}
