// What a user has typed and not yet used. It may be a dump or a Secret, so it is stored for one
// tab only, and its control says so with `draftNote`.
import { isMapping } from "../../input/values.ts";

const PREFIX = "schedscope.draft.";
const VERSION = 1;
/** Characters. A longer draft would take the room of all that the tab keeps. */
const LONGEST = 2_000_000;

export type Fields = Record<string, string>;

/** The drafts of one page. They outlast the elements that show them. */
export class Drafts {
  /**
   * Without it, drafts end with the page: only the site sets it, so that an embed stores none on
   * somebody else's. A function, since merely naming `sessionStorage` throws where it is blocked.
   */
  storage: (() => Storage) | undefined;
  /** Each is called after a write. */
  readonly listeners = new Set<() => void>();
  readonly #known = new Map<string, Fields | undefined>();
  readonly #unstored = new Set<string>();

  read(name: string): Fields | undefined {
    if (!this.#known.has(name)) this.#known.set(name, this.#stored(name));
    return this.#known.get(name);
  }

  /** Without fields, the draft is gone. */
  write(name: string, fields?: Fields): void {
    this.#known.set(name, fields);
    this.#unstored.delete(name);
    const text = fields && JSON.stringify({ version: VERSION, fields });
    try {
      // First, so that an older text never comes back in place of one that did not fit.
      this.storage?.().removeItem(PREFIX + name);
      if (text && text.length > LONGEST) this.#unstored.add(name);
      else if (text) this.storage?.().setItem(PREFIX + name, text);
    } catch {
      if (fields) this.#unstored.add(name);
    }
    for (const listener of this.listeners) listener();
  }

  /** Whether it is too long, or storage is full or blocked. */
  isUnstored(name: string): boolean {
    return this.#unstored.has(name);
  }

  #stored(name: string): Fields | undefined {
    try {
      const entry: unknown = JSON.parse(this.storage?.().getItem(PREFIX + name) ?? "null");
      if (!isMapping(entry) || entry.version !== VERSION || !isMapping(entry.fields)) return;
      const isText = Object.values(entry.fields).every((value) => typeof value === "string");
      return isText ? (entry.fields as Fields) : undefined;
    } catch {
      return undefined; // Blocked storage shows itself at the first write.
    }
  }
}

export const drafts = new Drafts();
