import type { Work } from "../store/store.ts";
import { parseWork, Unreadable } from "./work-format.ts";

const PREFIX = "schedscope.work.";
const VERSION = 1;

export interface Entry {
  key: string;
  title: string;
  /** Milliseconds since 1970; 0 if the entry is unreadable. */
  savedAt: number;
}

/** Saved work, one entry for each piece. Nothing is ever dropped to make room. */
export class Shelf {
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
  write(key: string, { branches, branch }: Work): void {
    const entry = { version: VERSION, savedAt: Date.now(), branches, branch };
    this.#storage().setItem(key, JSON.stringify(entry));
  }

  /** Throws `Unreadable`. */
  read(key: string): Work & { savedAt: number } {
    const text = this.#storage().getItem(key);
    if (text === null) throw new Unreadable("was deleted");
    const { branches, branch, savedAt } = parseWork(text, VERSION);
    return { branches, branch, savedAt: Number(savedAt) || 0 };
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
      const { branches, branch, savedAt } = this.read(key);
      return { key, savedAt, title: String(branches[branch].scenario.title ?? "Your cluster") };
    } catch {
      return { key, savedAt: 0, title: "Unreadable work" };
    }
  }
}
