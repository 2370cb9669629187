import { isMapping } from "../../input/values.ts";
import { drafts } from "../editing/drafts.ts";
import { fragmentOf, paperAt } from "./address.ts";
import { isAttempted, type Work } from "./desk.ts";
import type { Paper } from "./paper.ts";

const PREFIX = "schedscope.exam.";
const VERSION = 1;
export const MINUTE = 60_000;

export interface TaskState extends Work {
  flagged?: boolean;
}

interface Stored {
  /** Milliseconds. `null` is no limit. */
  allowed: number | null;
  used: number;
  finished: boolean;
  current: number;
  tasks: Record<number, TaskState | undefined>;
}

export interface Surroundings {
  /** A function, since merely naming `localStorage` throws where it is blocked. */
  storage: () => Storage;
  now: () => number;
}

const BROWSER: Surroundings = { storage: () => localStorage, now: () => Date.now() };

/** One student's time and work in one exam. The clock runs only between `resume` and `pause`. */
export class Sitting {
  readonly paper: Paper;
  /** Why changes are not being saved, if they are not. */
  problem = "";
  #record: Stored | undefined;
  #lastTick: number | undefined;
  readonly #key: string;
  readonly #surroundings: Surroundings;

  /** Those that this browser has stored. */
  static stored(surroundings = BROWSER): Sitting[] {
    const sittings: Sitting[] = [];
    try {
      const storage = surroundings.storage();
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      for (const key of keys.sort().filter((one) => one.startsWith(`${PREFIX}v=1&`)))
        sittings.push(new Sitting(paperAt(key.slice(PREFIX.length)), surroundings));
    } catch {
      // Blocked storage shows itself when an exam begins.
    }
    return sittings.filter(({ hasBegun }) => hasBegun);
  }

  constructor(paper: Paper, surroundings = BROWSER) {
    this.paper = paper;
    this.#key = PREFIX + fragmentOf(paper).slice(1);
    this.#surroundings = surroundings;
    this.#read();
  }

  get hasBegun(): boolean {
    return !!this.#record;
  }

  get isFinished(): boolean {
    return !!this.#record?.finished;
  }

  get used(): number {
    return this.#record?.used ?? 0;
  }

  /** Milliseconds, or `Infinity` without a limit. */
  get left(): number {
    return (this.#record?.allowed ?? Infinity) - this.used;
  }

  get current(): number {
    return Math.min(this.#record?.current ?? 0, this.paper.tasks - 1);
  }

  task(index: number): TaskState {
    return this.#record?.tasks[index] ?? {};
  }

  isAttempted(index: number): boolean {
    return isAttempted(this.task(index));
  }

  /** The name of the draft that holds a task's files. */
  draftOf(index: number): string {
    return `${this.#key}.${index}`;
  }

  /** `minutes` may be `Infinity`. */
  begin(minutes: number): void {
    const allowed = minutes < Infinity ? minutes * MINUTE : null;
    this.#record = { allowed, used: 0, finished: false, current: 0, tasks: {} };
    if (this.#read()) this.#write();
  }

  resume(): void {
    this.#lastTick = this.#surroundings.now();
  }

  pause(): void {
    this.tick();
    this.#lastTick = undefined;
  }

  /** Counts the time since the last tick, and finishes the exam if none is left. */
  tick(): void {
    if (this.#lastTick === undefined) return;
    const now = this.#surroundings.now();
    // The computer's clock may be set back.
    const own = this.used + Math.max(now - this.#lastTick, 0);
    this.#lastTick = now;
    this.#change(({ allowed, used }) => {
      // Two tabs count the same minutes, so theirs are not added.
      const spent = Math.min(Math.max(own, used), allowed ?? Infinity);
      return { used: spent, finished: spent === allowed };
    });
  }

  /** With `Infinity`, the limit is gone. */
  extend(minutes: number): void {
    this.#change(({ allowed }) => ({
      allowed: allowed !== null && minutes < Infinity ? allowed + minutes * MINUTE : null,
    }));
  }

  goTo(current: number): void {
    this.#change(() => ({ current }));
  }

  /** Work that comes after the time is up is not taken. */
  update(index: number, change: TaskState): void {
    this.tick();
    this.#change(({ tasks }) => ({ tasks: { ...tasks, [index]: { ...tasks[index], ...change } } }));
  }

  finish(): void {
    this.pause();
    this.#change(() => ({ finished: true }));
  }

  forget(): void {
    for (let index = 0; index < this.paper.tasks; index++) drafts.write(this.draftOf(index));
    this.#record = this.#lastTick = undefined;
    try {
      this.#surroundings.storage().removeItem(this.#key);
    } catch {
      // Nothing was stored.
    }
  }

  #change(fields: (record: Stored) => Partial<Stored>): void {
    // Another tab may have got further in another task.
    const writable = this.#read();
    if (!this.#record || this.#record.finished) return;
    this.#record = { ...this.#record, ...fields(this.#record) };
    if (writable) this.#write();
  }

  /** False if the entry is a newer release's, which must not be overwritten. */
  #read(): boolean {
    try {
      const stored: unknown = JSON.parse(this.#surroundings.storage().getItem(this.#key) ?? "{}");
      if (isMapping(stored) && Number(stored.version) > VERSION) {
        this.problem = "Your work is not saved, since a newer schedscope has saved this exam.";
        return false;
      }
      if (isRecord(stored) && !this.problem) this.#record = stored;
    } catch {
      // Blocked storage shows itself at the first write, and a damaged entry is replaced by it.
    }
    return true;
  }

  #write(): void {
    try {
      const text = JSON.stringify({ version: VERSION, ...this.#record });
      this.#surroundings.storage().setItem(this.#key, text);
      this.problem = "";
    } catch {
      this.problem =
        "A reload will lose your work, since this browser's storage is full or blocked.";
    }
  }
}

function isRecord(value: unknown): value is Stored {
  if (!isMapping(value)) return false;
  const { allowed, used, current, tasks } = value;
  const isCount = (count: unknown) => Number.isInteger(count) && Number(count) >= 0;
  return (
    (allowed === null || isCount(allowed)) &&
    [used, current].every(isCount) &&
    isMapping(tasks) &&
    Object.values(tasks).every(isWork)
  );
}

function isWork(value: unknown): boolean {
  if (!isMapping(value)) return false;
  const { steps = [], answer = "" } = value;
  return Array.isArray(steps) && steps.every(isMapping) && typeof answer === "string";
}
