import { isMapping } from "../../input/values.ts";

/** What the user is told when changes are not being saved. */
export interface Problems {
  newerRelease: string;
  noStorage: string;
}

/** A user's work under one key of the browser's storage, which other tabs and releases write too. */
export class StoredEntry {
  /** Why changes are not being saved, if they are not. */
  problem = "";
  readonly #key: string;
  readonly #version: number;
  /** A function, since merely naming `localStorage` throws where it is blocked. */
  readonly #storage: () => Storage;
  readonly #problems: Problems;

  constructor(key: string, version: number, storage: () => Storage, problems: Problems) {
    this.#key = key;
    this.#version = version;
    this.#storage = storage;
    this.#problems = problems;
  }

  /** Empty while changes are not being saved, since the caller's own copy is then the later one. */
  read(): Record<string, unknown> {
    const stored = this.#stored();
    if (this.#isNewer(stored)) this.problem = this.#problems.newerRelease;
    return this.problem ? {} : stored;
  }

  /** A newer release's entry is never overwritten. */
  write(fields: object): void {
    if (this.#isNewer(this.#stored())) {
      this.problem = this.#problems.newerRelease;
      return;
    }
    try {
      this.#storage().setItem(this.#key, JSON.stringify({ version: this.#version, ...fields }));
      this.problem = "";
    } catch {
      this.problem = this.#problems.noStorage;
    }
  }

  remove(): void {
    try {
      this.#storage().removeItem(this.#key);
    } catch {
      // Nothing was stored.
    }
  }

  #isNewer({ version }: Record<string, unknown>): boolean {
    return Number(version) > this.#version;
  }

  #stored(): Record<string, unknown> {
    try {
      const stored: unknown = JSON.parse(this.#storage().getItem(this.#key) ?? "{}");
      return isMapping(stored) ? stored : {};
    } catch {
      // Blocked storage shows itself at the first write, and a damaged entry is replaced by it.
      return {};
    }
  }
}
