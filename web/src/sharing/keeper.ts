import type { Scenario } from "../engine/scenario.ts";
import { ShownElsewhere } from "../store/budget.ts";
import type { State, Store, Work } from "../store/store.ts";
import { digestOf } from "./digest.ts";
import { decodeLink, isLink } from "./link.ts";
import { Shelf } from "./shelf.ts";
import { Unreadable } from "./work-format.ts";

/** The parts of a browser tab that keeping work needs. */
export interface Tab {
  local: () => Storage;
  session: () => Storage;
  /** A duplicated tab inherits the session's storage too, so only a reload proves ownership. */
  reloaded: boolean;
  fragment: () => string;
  clearFragment: () => void;
}

/** What a tab shows: saved work, or an example as it came. */
interface Bookmark {
  key?: string;
  /** Whether this tab may write to `key`. Any other saves its changes as a new entry. */
  owned?: boolean;
  example?: string;
  beat?: number;
}

const BOOKMARK = "schedscope.tab.1";
const INSTEAD = "To keep it, choose Share and download the scenario file.";

/** Opens a link or saved work at the start, and saves each change from then on. */
export class Keeper {
  readonly shelf: Shelf;
  /** Set in a tab that shows a dump: nothing is saved until the reader chooses `keep`. */
  withholds = false;
  readonly #store: Store;
  readonly #tab: Tab;
  readonly #examples: Scenario[];
  readonly #onChange: () => void;
  #bookmark: Bookmark = {};
  #seen: State;
  /** Set while work is being opened that a link or an entry holds already. */
  #arriving: Bookmark | undefined;
  #unsaved = "";
  #notices: string[] = [];

  constructor(store: Store, tab: Tab, examples: Scenario[], onChange: () => void) {
    this.shelf = new Shelf(tab.local);
    this.#store = store;
    this.#tab = tab;
    this.#examples = examples;
    this.#onChange = onChange;
    this.#seen = store.state;
    store.subscribe(() => this.#follow(store.state));
  }

  get warnings(): string[] {
    return [this.#unsaved, ...this.#notices].filter(Boolean);
  }

  /** The entry that holds what is shown. */
  get key(): string | undefined {
    return this.#bookmark.key;
  }

  /** Opens the first that works of: the link, this tab's work, the latest work, an example. */
  async start(): Promise<void> {
    const notices: string[] = [];
    const opens = (open: () => Promise<void>) =>
      open().then(
        () => true,
        ({ message }: Error) => !notices.push(message),
      );
    const last = this.#lastBookmark();
    if (isLink(this.#tab.fragment()) && (await opens(() => this.#openLink()))) return;
    const example = this.#examples.find(({ title }) => title === last.example);
    const key = example ? undefined : (last.key ?? this.shelf.entries()[0]?.key);
    const owned = this.#tab.reloaded && last.owned;
    if (!key || !(await opens(() => this.openSaved(key, { ...last, owned })))) {
      await this.#store.open(example ?? this.#examples[0], "Open");
      if (example && last.beat) await this.#store.seek({ beat: last.beat });
    }
    this.#tell(notices);
  }

  /** For a link that is entered while the page is open. */
  async followLink(): Promise<void> {
    if (!isLink(this.#tab.fragment())) return;
    await this.#openLink().catch(({ message }: Error) => this.#tell([message]));
  }

  /** Rejects with a message for the reader. */
  async openSaved(key: string, { owned, beat = Infinity }: Bookmark = {}): Promise<void> {
    try {
      const { branches, branch } = this.shelf.read(key);
      await this.#open({ branches, branch }, "Open saved work", { key, owned }, beat);
    } catch (cause) {
      throw new Error(`Your saved work ${whyNot(cause as Error)}.`, { cause });
    }
  }

  /** Saves what is shown, and each change from now on. */
  keep(): void {
    this.withholds = false;
    this.#save(this.#store.state);
  }

  /** Deletes an entry, which may make room for work that could not be saved. */
  discard(key: string): void {
    this.shelf.remove(key);
    if (key === this.key) this.#mark({});
    else if (this.#unsaved) this.#save(this.#store.state);
  }

  async #openLink(): Promise<void> {
    try {
      const { beat, digest, ...work } = await decodeLink(this.#tab.fragment());
      await this.#open(work, "Open a link", {}, beat);
      if (digest === digestOf(this.#store.run)) return;
      this.#tell([
        "This link plays differently here than it did for its sender. It was made with another " +
          "version of schedscope, or has a plugin whose answers vary.",
      ]);
    } catch (cause) {
      const message = `This link ${whyNot(cause as Error)}. Your own work is as you left it.`;
      throw new Error(message, { cause });
    }
  }

  async #open(work: Work, label: string, bookmark: Bookmark, beat: number): Promise<void> {
    this.#arriving = bookmark;
    await this.#store.open(work, label).finally(() => (this.#arriving = undefined));
    await this.#store.seek({ beat });
  }

  #follow(state: State): void {
    const before = this.#seen;
    this.#seen = state;
    if (state.branches === before.branches && state.branch === before.branch) {
      if (state.position !== before.position) this.#mark(this.#bookmark);
      return;
    }
    const afresh = state.opened !== before.opened;
    const arrived = afresh ? this.#arriving : undefined;
    const [{ scenario }, ...others] = state.branches;
    const untouched = others.length === 0 && this.#examples.includes(scenario);
    this.#notices = [];
    this.#unsaved = "";
    // Until then, a reload opens the link again.
    if (!arrived || arrived.key) this.#tab.clearFragment();
    if (arrived) return this.#mark(arrived);
    if (afresh) this.#bookmark = {};
    if (untouched && !this.#bookmark.owned) this.#mark({ example: scenario.title });
    else this.#save(state);
  }

  #save(work: Work): void {
    if (this.withholds) return;
    const { key: own, owned } = this.#bookmark;
    const key = own && owned ? own : this.shelf.newKey();
    try {
      this.shelf.write(key, work);
      this.#mark({ key, owned: true });
      this.#unsaved = "";
    } catch (error) {
      const state = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
      this.#unsaved = `This browser's storage is ${state}, so your work will not survive a reload. ${INSTEAD}`;
    }
    this.#onChange();
  }

  #mark(bookmark: Bookmark): void {
    this.#bookmark = { ...bookmark, beat: this.#store.state.position.beat };
    try {
      this.#tab.session().setItem(BOOKMARK, JSON.stringify(this.#bookmark));
    } catch {
      // A reload then opens the latest work instead.
    }
  }

  #lastBookmark(): Bookmark {
    try {
      return { ...(JSON.parse(this.#tab.session().getItem(BOOKMARK) ?? "{}") as Bookmark) };
    } catch {
      return {};
    }
  }

  #tell(notices: string[]): void {
    this.#notices = notices;
    this.#onChange();
  }
}

function whyNot(error: Error): string {
  if (error instanceof Unreadable) return error.message;
  if (error instanceof ShownElsewhere) return "was opened in the large-cluster view";
  if (error.name === "AbortError") return "was not opened, as you chose";
  return `could not be played: ${error.message}`;
}
