// Tells someone at a terminal how far a long diagnosis is. Any other reader gets nothing.
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { PodDiagnosis } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";
import { printable } from "./terminal.ts";
import english from "./progress.txt";

const reason = reasonsIn(english);

const QUIET_AT_FIRST_MS = 500;
const BETWEEN_DRAWINGS_MS = 100;
const MOST_FINDINGS = 3;

const [NO_WRAPPING, WRAPPING, ERASE_BELOW] = ["\x1b[?7l", "\x1b[?7h", "\x1b[J"];

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "write">;

/** It handles no signal, so Ctrl+C ends the process at once, and what is drawn stays. */
export class Progress {
  readonly #terminal: Terminal | undefined;
  readonly #now: () => number;
  /** The first pod of each summary. */
  readonly #findings = new Map<string, PodKey>();
  #nextDrawing: number;
  #linesDrawn = 0;

  constructor(stream: Terminal, now = () => performance.now()) {
    this.#terminal = stream.isTTY && process.env.TERM !== "dumb" ? stream : undefined;
    this.#now = now;
    this.#nextDrawing = now() + QUIET_AT_FIRST_MS;
  }

  readonly reading = (share: number): void => {
    if (this.#isDue()) this.#draw(reason("Progress.Reading", { percent: Math.floor(100 * share) }));
  };

  /** Before a long call of the engine, during which nothing can be drawn. */
  working(work: "Loading" | "Answering"): void {
    if (this.#linesDrawn === 0 && !this.#isDue()) return;
    this.#draw(work === "Loading" ? reason("Progress.Loading") : reason("Progress.Answering"));
  }

  readonly diagnosed = (pod: PodKey, { summary }: PodDiagnosis, done: number, count: number) => {
    if (this.#findings.size < MOST_FINDINGS && !this.#findings.has(summary))
      this.#findings.set(summary, pod);
    if (this.#isDue()) this.#draw(reason("Progress.Diagnosing", { done, count }));
  };

  erase(): void {
    if (this.#linesDrawn > 0) this.#terminal?.write(this.#toTop() + ERASE_BELOW);
    this.#linesDrawn = 0;
  }

  #isDue(): boolean {
    return this.#terminal !== undefined && this.#now() >= this.#nextDrawing;
  }

  #toTop(): string {
    return this.#linesDrawn > 0 ? `\x1b[${this.#linesDrawn}A\r` : "";
  }

  #draw(status: Reason): void {
    const findings = [...this.#findings].map(([summary, pod]) => `${pod}: ${summary}`);
    const lines = [...findings, sentence(status)].map((line) => `${printable(line)}\n`);
    this.#terminal?.write(this.#toTop() + ERASE_BELOW + NO_WRAPPING + lines.join("") + WRAPPING);
    this.#linesDrawn = lines.length;
    this.#nextDrawing = this.#now() + BETWEEN_DRAWINGS_MS;
  }
}
