import { isMapping } from "../../input/values.ts";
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
  /** Why changes are not being saved, if they are not. */
  problem = "";
  #parts: Record<string, unknown> = {};
  readonly #key: string;
  /** A function, since merely naming `localStorage` throws where it is blocked. */
  readonly #storage: () => Storage;

  constructor(lesson: string, storage = () => localStorage) {
    this.#key = PREFIX + lesson;
    this.#storage = storage;
    this.#read();
  }

  of(part: number): PartProgress {
    const stored = this.#parts[part];
    return isMapping(stored) ? stored : {};
  }

  update(part: number, change: PartProgress): void {
    // Another tab may have got further in another part.
    const writable = this.#read();
    const before = this.of(part);
    const after = { ...before, ...change };
    // Trying something else after a task is done must not cost the learner their mark.
    if (change.done) delete after.solved;
    else if (before.done && "work" in change) after.solved ??= before.work;
    this.#parts = { ...this.#parts, [part]: after };
    if (writable) this.#write();
  }

  clear(): void {
    this.#parts = {};
    this.#write();
  }

  /** False if the entry is a newer release's, which must not be overwritten. */
  #read(): boolean {
    try {
      const stored: unknown = JSON.parse(this.#storage().getItem(this.#key) ?? "{}");
      if (!isMapping(stored)) return true;
      if (Number(stored.version) > VERSION) {
        this.problem = "Progress is not saved, since a newer schedscope has saved this lesson's.";
        return false;
      }
      if (isMapping(stored.parts) && !this.problem) this.#parts = stored.parts;
    } catch {
      // Blocked storage shows itself at the first write, and a damaged entry is replaced by it.
    }
    return true;
  }

  #write(): void {
    try {
      this.#storage().setItem(this.#key, JSON.stringify({ version: VERSION, parts: this.#parts }));
      this.problem = "";
    } catch {
      this.problem = "Progress is not saved, since this browser's storage is full or blocked.";
    }
  }
}
