import { sentence } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import type { Scenario } from "../../engine/scenario.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { keepSecretKeyIn } from "../../input/privacy/stand-ins.ts";
import type { TimedPosition } from "../store/view-model.ts";
import type { Outcome, State, Store } from "../store/store.ts";
import type { Branch, Work } from "../store/work.ts";
import { digestOf } from "./digest.ts";
import { decodeLink, isLink } from "./link.ts";
import { playAcceptedParts } from "./accepted-parts.ts";
import { reason } from "./reasons.ts";
import { SavedWork } from "./saved-work.ts";
import { isPlace, placeOfVersion1, Unreadable } from "./work-format.ts";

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
  place?: TimedPosition;
  /** In version 1, instead of `place`. */
  beat?: number;
}

const BOOKMARK = "schedscope.tab.2";
const BOOKMARK_1 = "schedscope.tab.1";
const DIFFERS = sentence(reason("OpenLink.Differs"));
const LINK_IS_LARGE = sentence(reason("OpenLink.AsLarge"));
const SAVED_IS_LARGE = sentence(reason("SavedWork.AsLarge"));

/** What the reader is told of work that did not open as it was. */
type Notice = Pick<Error, "message" | "cause">;

/** Stored work that the engine refuses, whatever is left out of it. */
class Unplayed extends Error {
  /** As a store would hold them. The entry or link that they came from is not changed. */
  readonly branches: Branch[];

  constructor(cause: RefusalError, { branches }: Work) {
    super(cause.message, { cause });
    const { clean } = keepListed(
      branches.map(({ scenario }) => scenario),
      true,
    );
    this.branches = branches.map((branch, index) => ({ ...branch, scenario: clean[index] }));
  }
}

/** The branches to offer as files, if an error of `Autosave` is that they could not be played. */
export function unplayedIn({ cause }: Notice): Branch[] {
  return cause instanceof Unplayed ? cause.branches : [];
}

/** Opens a link or saved work at the start, and saves each change from then on. */
export class Autosave {
  readonly savedWork: SavedWork;
  /** Set in a tab that shows a dump: nothing is saved until the reader chooses `keep`. */
  isPaused = false;
  readonly #store: Store;
  readonly #tab: Tab;
  readonly #examples: Scenario[];
  readonly #onChange: () => void;
  #bookmark: Bookmark = {};
  /** Of the work that was open before, by `State.opened`, since Undo can bring it back. */
  readonly #earlier = new Map<number, Bookmark>();
  #name: string | undefined;
  #seen: State;
  /** Set while work is being opened that a link or an entry holds already. */
  #arriving: Bookmark | undefined;
  #unsaved = "";
  #notices: Notice[] = [];

  constructor(store: Store, tab: Tab, examples: Scenario[], onChange: () => void) {
    keepSecretKeyIn(tab.local);
    this.savedWork = new SavedWork(tab.local);
    this.#store = store;
    this.#tab = tab;
    this.#examples = examples;
    this.#onChange = onChange;
    this.#seen = store.state;
    store.simulator.playAcceptedParts = playAcceptedParts;
    store.subscribe(() => this.#follow(store.state));
  }

  get warnings(): string[] {
    return [this.#unsaved, ...this.#notices.map(({ message }) => message)].filter(Boolean);
  }

  /** The branches of the work that a warning says could not be played, to offer as files. */
  get unplayed(): Branch[] {
    return this.#notices.flatMap(unplayedIn);
  }

  /** The entry that holds what is shown. */
  get key(): string | undefined {
    return this.#bookmark.key;
  }

  /** The user's name for what is shown. */
  get name(): string | undefined {
    return this.#name;
  }

  /** Opens the first that works of: the link, this tab's work, the latest work, an example. */
  async start(): Promise<void> {
    const notices: Notice[] = [];
    const opens = async (opening: Promise<Outcome>, ifLarge: string) => {
      const notice = await noticeAbout(opening, ifLarge);
      if (notice) notices.push(notice);
      return !notice;
    };
    const last = this.#lastBookmark();
    if (isLink(this.#tab.fragment()) && (await opens(this.#openLink(), LINK_IS_LARGE))) return;
    const example = this.#examples.find(({ title }) => title === last.example);
    const key = example ? undefined : (last.key ?? this.savedWork.entries()[0]?.key);
    const owned = this.#tab.reloaded && last.owned;
    if (!key || !(await opens(this.openSaved(key, { ...last, owned }), SAVED_IS_LARGE))) {
      await this.#store.open(example ?? this.#examples[0], "Open");
      if (example) await this.#goTo(last);
    }
    this.#tell(notices);
  }

  /** For a link that is entered while the page is open. */
  async followLink(): Promise<void> {
    if (!isLink(this.#tab.fragment())) return;
    const notice = await noticeAbout(this.#openLink(), LINK_IS_LARGE);
    if (notice) this.#tell([notice]);
  }

  /** Rejects with a message for the reader. */
  async openSaved(key: string, { owned, ...where }: Bookmark = {}): Promise<Outcome> {
    try {
      const { branches, branch } = this.savedWork.read(key);
      const outcome = await this.#open({ branches, branch }, "Open saved work", { key, owned });
      if (outcome === "applied") await this.#goTo(where);
      return outcome;
    } catch (cause) {
      throw new Error(whyNot(cause as Error, "SavedWork.Declined", "SavedWork.NotPlayed"), {
        cause,
      });
    }
  }

  /** Saves what is shown, and each change from now on. */
  keep(): void {
    this.isPaused = false;
    this.#save(this.#store.state);
  }

  /** An empty name gives the title back. Throws if the entry cannot be read or written. */
  rename(key: string, name: string): void {
    this.savedWork.write(key, { ...this.savedWork.read(key), name });
    if (key === this.key) this.#name = name || undefined;
    this.#onChange();
  }

  /** Deletes an entry, which may make room for work that could not be saved. */
  discard(key: string): void {
    this.savedWork.remove(key);
    for (const [opened, bookmark] of this.#earlier)
      if (bookmark.key === key) this.#earlier.delete(opened);
    if (key === this.key) {
      this.#name = undefined;
      this.#mark({});
    } else if (this.#unsaved) this.#save(this.#store.state);
    this.#onChange();
  }

  async #openLink(): Promise<Outcome> {
    try {
      const { beat, digest, ...work } = await decodeLink(this.#tab.fragment());
      const outcome = await this.#open(work, "Open a link", {});
      if (outcome !== "applied") return outcome;
      await this.#goTo({ beat, place: work.branches[work.branch].place });
      const { run } = this.#store;
      if (run.leftOut.length === 0 && digest !== digestOf(run)) this.#tell([{ message: DIFFERS }]);
      return outcome;
    } catch (cause) {
      const why = whyNot(cause as Error, "OpenLink.Declined", "OpenLink.NotPlayed");
      throw new Error(sentence(reason("OpenLink.Failed", { why })), { cause });
    }
  }

  async #open(work: Work, label: string, bookmark: Bookmark): Promise<Outcome> {
    this.#arriving = bookmark;
    try {
      return await this.#store.open(work, label);
    } catch (error) {
      throw error instanceof RefusalError ? new Unplayed(error, work) : error;
    } finally {
      this.#arriving = undefined;
    }
  }

  /** To the end, if it is not known where the user stood. */
  #goTo({ place, beat = Infinity }: Bookmark): Promise<void> {
    const where = isPlace(place) ? place : placeOfVersion1(this.#store.run, beat);
    return this.#store.seek(where, where.clock);
  }

  #follow(state: State): void {
    const before = this.#seen;
    this.#seen = state;
    if (state.branches === before.branches && state.branch === before.branch) {
      const moved = state.position !== before.position || state.clock !== before.clock;
      if (moved) this.#mark(this.#bookmark);
      return;
    }
    const isOtherWork = state.opened !== before.opened;
    const arrived = isOtherWork ? this.#arriving : undefined;
    const [{ scenario }, ...others] = state.branches;
    const untouched = others.length === 0 && this.#examples.includes(scenario);
    const wasUnsaved = this.#unsaved !== "";
    this.#notices = [];
    this.#unsaved = "";
    // Until then, a reload opens the link again.
    if (!arrived || arrived.key) this.#tab.clearFragment();
    if (isOtherWork) {
      // Another tab's entry does not hold the changes that could not be saved.
      const holdsIt = this.#bookmark.owned === true || !wasUnsaved;
      this.#earlier.set(before.opened, holdsIt ? this.#bookmark : {});
      this.#bookmark = arrived ?? this.#earlier.get(state.opened) ?? {};
      const { key, owned } = this.#bookmark;
      this.#name = key && this.savedWork.nameOf(key);
      if (arrived ?? (key && !owned)) return this.#mark(this.#bookmark);
    }
    if (untouched && !this.#bookmark.owned) this.#mark({ example: scenario.title });
    else this.#save(state);
  }

  #save(work: Work): void {
    if (this.isPaused) return;
    const { key: own, owned } = this.#bookmark;
    const key = own && owned ? own : this.savedWork.newKey();
    // Read anew, since another tab may have renamed it.
    const given = own && this.savedWork.nameOf(own);
    const name = given && key !== own ? sentence(reason("SavedWork.Copy", { name: given })) : given;
    try {
      this.savedWork.write(key, { ...work, name, savedAt: Date.now() });
      this.#name = name;
      this.#mark({ key, owned: true });
      this.#unsaved = "";
    } catch (error) {
      const isFull = (error as Error).name === "QuotaExceededError";
      this.#unsaved = sentence(
        reason(isFull ? "SavedWork.StorageFull" : "SavedWork.StorageBlocked"),
      );
    }
    this.#onChange();
  }

  #mark({ key, owned, example }: Bookmark): void {
    this.#bookmark = { key, owned, example, place: this.#store.place };
    try {
      this.#tab.session().setItem(BOOKMARK, JSON.stringify(this.#bookmark));
    } catch {
      // A reload then opens the latest work instead.
    }
  }

  #lastBookmark(): Bookmark {
    try {
      const session = this.#tab.session();
      const text = session.getItem(BOOKMARK) ?? session.getItem(BOOKMARK_1) ?? "{}";
      return { ...(JSON.parse(text) as Bookmark) };
    } catch {
      return {};
    }
  }

  #tell(notices: Notice[]): void {
    this.#notices = notices;
    this.#onChange();
  }
}

/** Nothing, if the store now holds the work. */
function noticeAbout(opening: Promise<Outcome>, ifLarge: string): Promise<Notice | undefined> {
  return opening.then(
    (outcome) => (outcome === "applied" ? undefined : { message: ifLarge }),
    (error: Error) => error,
  );
}

function whyNot(error: Error, codeIfDeclined: string, codeOtherwise: string): string {
  if (error instanceof Unreadable) return error.message;
  const code = error.name === "AbortError" ? codeIfDeclined : codeOtherwise;
  return sentence(reason(code, { error: error.message }));
}
