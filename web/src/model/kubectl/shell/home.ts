import { drafts } from "../../editing/drafts.ts";
import { Failure } from "../failure.ts";

export const HOME = "/home/student";
export const FIRST_CONTEXT = "schedscope";
/** Characters in one file, or in one command's output. */
export const LONGEST_TEXT = 50_000_000;

/** Names and their texts, which are stored with the rest of a home. */
export class Table {
  readonly #entries = new Map<string, string>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get size(): number {
    return this.#entries.size;
  }

  get(name: string): string | undefined {
    return this.#entries.get(name);
  }

  /** Without a text, the name is gone. */
  set(name: string, text?: string): void {
    if (text === this.get(name)) return;
    if (text === undefined) this.#entries.delete(name);
    else this.#entries.set(name, text);
    this.#onChange();
  }

  /** For names whose texts never change. */
  setAll(entries: [string, string][]): void {
    const size = this.size;
    for (const [name, text] of entries) this.#entries.set(name, text);
    if (this.size > size) this.#onChange();
  }

  entries(): [string, string][] {
    return [...this.#entries].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  names(): string[] {
    return this.entries().map(([name]) => name);
  }
}

/**
 * What a shell remembers. It may hold anything that was typed or pasted, so it is stored as a
 * draft: for one tab, and in no link or saved work.
 */
export class Home {
  readonly draft: string | undefined;
  /** Whether no earlier page had stored it. */
  readonly isNew: boolean;
  readonly #tables = new Map<string, Table>();
  #isLoading = true;
  #isStored = false;

  readonly #files = this.#table("file");
  /** Only those made by `mkdir`. A file's folders exist too. */
  readonly #folders = this.#table("folder");
  readonly #settings = this.#table("setting");
  readonly variables = this.#table("variable");
  readonly aliases = this.#table("alias");
  /** kubectl's contexts, each with its namespace. */
  readonly contexts = this.#table("context");
  /** See `TypedValues`. */
  readonly typed = this.#table("typed");
  /** The text in the editor, by its file's path, until it is saved or given up. */
  readonly unsaved = this.#table("unsaved");

  /** Without the name of a draft, it ends with the page. */
  constructor(draft?: string) {
    this.draft = draft;
    const stored = draft === undefined ? undefined : drafts.read(draft);
    [this.isNew, this.#isStored] = [!stored, !!stored];
    for (const [key, text] of Object.entries(stored ?? {})) {
      const [, table, name] = /^(\w+):(.*)$/s.exec(key) ?? [];
      this.#tables.get(table)?.set(name, text);
    }
    if (!stored) this.#furnish();
    this.#isLoading = false;
  }

  /** Whether something else has removed its draft, as clearing a lesson's progress does. */
  get isDiscarded(): boolean {
    return this.#isStored && !drafts.read(this.draft ?? "");
  }

  get folder(): string {
    return this.#settings.get("folder") ?? HOME;
  }

  set folder(path: string) {
    this.#settings.set("folder", this.resolve(path));
  }

  get context(): string {
    return this.#settings.get("context") ?? FIRST_CONTEXT;
  }

  set context(name: string) {
    this.#settings.set("context", name);
  }

  get namespace(): string {
    return this.contexts.get(this.context) || "default";
  }

  set namespace(name: string) {
    this.contexts.set(this.context, name);
  }

  /** The absolute path. */
  resolve(path: string): string {
    const whole = path.replace(/^~(?=\/|$)/, HOME);
    const parts: string[] = [];
    for (const part of (whole.startsWith("/") ? whole : `${this.folder}/${whole}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  read(path: string): string | undefined {
    const absolute = this.resolve(path);
    return absolute === "/dev/null" ? "" : this.#files.get(absolute);
  }

  write(path: string, text: string): void {
    const absolute = this.resolve(path);
    if (absolute === "/dev/null") return;
    if (this.isFolder(path)) throw new Failure(`${path}: Is a directory`);
    if (text.length > LONGEST_TEXT) throw new Failure(`${path}: File too large`);
    this.#refuseFileAbove(path);
    this.#files.set(absolute, text);
  }

  /** Of all files. */
  paths(): string[] {
    return this.#files.names();
  }

  makeFolder(path: string): void {
    this.#refuseFileAbove(`${path}/x`);
    this.#folders.set(this.resolve(path), "");
  }

  isFolder(path: string): boolean {
    const inside = this.#inside(path);
    return path !== "" && this.#everything().some((other) => other.startsWith(inside));
  }

  /** The names in a folder. */
  list(path: string): string[] {
    const inside = this.#inside(path);
    const below = this.#everything().filter((other) => other.startsWith(inside));
    const names = below.map((other) => other.slice(inside.length).split("/")[0]);
    return [...new Set(names)].filter(Boolean).sort();
  }

  /** A file, or a folder with all that is in it. */
  remove(path: string): void {
    const inside = this.#inside(path);
    const parent = this.resolve(`${path}/..`);
    for (const table of [this.#files, this.#folders]) {
      for (const other of table.names()) if (`${other}/`.startsWith(inside)) table.set(other);
    }
    if (!this.isFolder(parent)) this.makeFolder(parent);
  }

  clear(): void {
    this.#isLoading = true;
    for (const table of this.#tables.values()) for (const name of table.names()) table.set(name);
    this.#furnish();
    [this.#isLoading, this.#isStored] = [false, false];
    if (this.draft !== undefined) drafts.write(this.draft);
  }

  #furnish(): void {
    this.contexts.set(FIRST_CONTEXT, "");
    this.variables.set("do", "--dry-run=client -o yaml");
    this.variables.set("now", "--force --grace-period=0");
  }

  #inside(path: string): string {
    return this.resolve(path).replace(/\/?$/, "/");
  }

  /** Folders end in a slash. */
  #everything(): string[] {
    const folders = [HOME, "/tmp", "/opt", this.folder, ...this.#folders.names()];
    return [...this.paths(), ...folders.map((folder) => `${folder}/`)];
  }

  #refuseFileAbove(path: string): void {
    const absolute = this.resolve(path);
    if (this.paths().some((file) => absolute.startsWith(`${file}/`)))
      throw new Failure(`${path}: Not a directory`);
  }

  #table(name: string): Table {
    const table = new Table(() => this.#store());
    this.#tables.set(name, table);
    return table;
  }

  #store(): void {
    if (this.#isLoading || this.draft === undefined) return;
    const fields = [...this.#tables].flatMap(([prefix, table]) =>
      table.entries().map(([name, text]) => [`${prefix}:${name}`, text] as const),
    );
    this.#isStored = true;
    drafts.write(this.draft, Object.fromEntries(fields));
  }
}
