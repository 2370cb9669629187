import { isMapping } from "../../input/values.ts";
import { drafts } from "../editing/drafts.ts";
import { StoredEntry } from "../editing/stored-entry.ts";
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
  #record: Stored | undefined;
  #lastTick: number | undefined;
  readonly #key: string;
  readonly #entry: StoredEntry;
  readonly #surroundings: Surroundings;

  /** Those that this browser has stored. */
  static stored(surroundings = BROWSER): Sitting[] {
    const sittings = keysIn(surroundings.storage).flatMap((key) => {
      try {
        return new Sitting(paperAt(key.slice(PREFIX.length)), surroundings);
      } catch {
        return []; // Another release's exam.
      }
    });
    return sittings.filter(({ hasBegun }) => hasBegun);
  }

  constructor(paper: Paper, surroundings = BROWSER) {
    this.paper = paper;
    this.#key = PREFIX + fragmentOf(paper).slice(1);
    this.#surroundings = surroundings;
    this.#entry = new StoredEntry(this.#key, VERSION, surroundings.storage, {
      newerRelease: "Your work is not saved, since a newer schedscope has saved this exam.",
      noStorage: "A reload will lose your work, since this browser's storage is full or blocked.",
    });
    this.#read();
  }

  /** Why changes are not being saved, if they are not. */
  get problem(): string {
    return this.#entry.problem;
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
    this.#read();
    this.#entry.write(this.#record);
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
    this.#entry.remove();
  }

  #change(fields: (record: Stored) => Partial<Stored>): void {
    // Another tab may have got further in another task.
    this.#read();
    if (!this.#record || this.#record.finished) return;
    this.#record = { ...this.#record, ...fields(this.#record) };
    this.#entry.write(this.#record);
  }

  #read(): void {
    const stored = this.#entry.read();
    if (isRecord(stored)) this.#record = stored;
  }
}

function keysIn(storageOf: () => Storage): string[] {
  try {
    const storage = storageOf();
    const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
    return keys.filter((key) => key.startsWith(PREFIX)).sort();
  } catch {
    return []; // Blocked storage shows itself when an exam begins.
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
