import { sentence } from "../../base/reason.ts";
import { naming, playedRelease } from "../store/release.ts";
import type { Work } from "../store/work.ts";
import { reason } from "./reasons.ts";
import { parseWork, Unreadable, VERSION } from "./work-format.ts";

const PREFIX = "schedscope.work.";
const FAULTS = { damaged: reason("SavedWork.Damaged"), newer: reason("SavedWork.Newer") };

export interface Entry {
  key: string;
  /** The user's name for it, or else its scenario's title. */
  title: string;
  /** What was last done in it, which tells apart entries of one title. */
  lastStep?: string;
  /** Milliseconds since 1970; 0 if the entry is unreadable. */
  savedAt: number;
}

interface Saved extends Work {
  name?: string;
  savedAt: number;
}

/** Saved work, one entry for each piece. Nothing is ever dropped to make room. */
export class SavedWork {
  /** A function, since merely naming `localStorage` throws where it is blocked. */
  readonly #storage: () => Storage;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  newKey(): string {
    const random = crypto.getRandomValues(new Uint32Array(2));
    return PREFIX + Array.from(random, (number) => number.toString(36)).join("");
  }

  /** Throws the browser's own error if storage is full or blocked. */
  write(key: string, { branches, branch, name, savedAt }: Saved): void {
    const named = branches.map((one) => ({
      ...one,
      scenario: naming(one.scenario, playedRelease(one.scenario)?.name),
    }));
    const entry = { version: VERSION, name, savedAt, branches: named, branch };
    this.#storage().setItem(key, JSON.stringify(entry));
  }

  /** Throws `Unreadable`. */
  read(key: string): Saved {
    const text = this.#storage().getItem(key);
    if (text === null) throw new Unreadable(reason("SavedWork.Deleted"));
    const { branches, branch, name, savedAt } = parseWork(text, FAULTS);
    const given = typeof name === "string" && name ? name : undefined;
    return { branches, branch, name: given, savedAt: Number(savedAt) || 0 };
  }

  /** Absent if the entry has none, or cannot be read. */
  nameOf(key: string): string | undefined {
    try {
      return this.read(key).name;
    } catch {
      return undefined;
    }
  }

  remove(key: string): void {
    this.#storage().removeItem(key);
  }

  /** The newest first. Blocked storage has none. */
  entries(): Entry[] {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "")
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => this.#entry(key))
        .sort((a, b) => b.savedAt - a.savedAt);
    } catch {
      return [];
    }
  }

  #entry(key: string): Entry {
    try {
      const { branches, branch, name, savedAt } = this.read(key);
      const { title = sentence(reason("SavedWork.Untitled")), steps } = branches[branch].scenario;
      const lastStep = Array.isArray(steps)
        ? steps.findLast((step) => step?.note)?.note
        : undefined;
      return { key, savedAt, title: name ?? String(title), lastStep: lastStep && String(lastStep) };
    } catch {
      return { key, savedAt: 0, title: sentence(reason("SavedWork.Unreadable")) };
    }
  }
}
