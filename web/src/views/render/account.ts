import { LocalTransport } from "../../engine/local-transport.ts";
import type { View } from "../../engine/protocol.ts";
import type { Report } from "../../engine/report.ts";
import { chapters, type Chapter } from "../../model/narration/chapters.ts";
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import { endingCounts, endingOf } from "../../model/narration/endings.ts";
import { count, podName } from "../../model/narration/phrases.ts";
import { runInput } from "../../model/library/run.ts";
import { startsPod } from "../../model/store/beats.ts";
import { Consent } from "../../model/store/consent.ts";
import { Run } from "../../model/store/run.ts";

/** The cluster at the end of a step. */
export interface Still {
  label: string;
  note: string;
  view: View;
  /** The cluster at the end of the step before. */
  before?: View;
}

/** A run as a figure and a text can tell it. All of its strings are the user's: escape them. */
export interface Account {
  title: string;
  description?: string;
  stills: Still[];
  /** Steps that have no still. */
  undrawn: number;
  /** A sentence, and the details below it. */
  chapters: { title: string; moves: { text: string; details: string[] }[] }[];
  outcome: string;
  warnings: string[];
}

const MOST_STILLS = 6;
const MOST_MOVES = 30;
const MOST_PODS_NAMED = 8;

/** With `step`, only that step is drawn. */
export async function accountOf(input: Input, allowCode: boolean, step?: number): Promise<Account> {
  const { title = "A run of the Kubernetes scheduler", description, steps = [] } = input.scenario;
  const report = await runInput(input, true, allowCode);
  if (step !== undefined && step > steps.length) {
    throw new InputError(`there is no step ${step}; the last is ${steps.length}`);
  }
  const consent = new Consent();
  consent.ask = () => Promise.resolve(allowCode);
  const run = await Run.play(new LocalTransport(), input.scenario, { consent });
  const viewAfter = (number: number) => run.view(run.frameOf(run.endOfStep(number)));

  const told = chapters(report.trace?.filter((record) => !startsPod(record)) ?? [], false);
  const all = [0, ...steps.map((_, index) => index + 1)];
  const drawn = all.length > MOST_STILLS ? [...all.slice(0, MOST_STILLS - 1), steps.length] : all;
  const stills: Still[] = [];
  for (const number of step === undefined ? drawn : [step]) {
    const label = number ? `Step ${number}` : "Start";
    const heading = told.find((chapter) => chapter.title.startsWith(`${label}: `))?.title ?? "";
    const before = number ? await viewAfter(number - 1) : undefined;
    const note = heading.slice(label.length + 2);
    stills.push({ label, note, view: await viewAfter(number), before });
  }
  return {
    title,
    description,
    stills,
    undrawn: step === undefined ? all.length - drawn.length : 0,
    chapters: told.map(retell),
    outcome: outcomeOf(report),
    warnings: report.warnings,
  };
}

function retell({ title, lines }: Chapter): Account["chapters"][number] {
  const moves: { text: string; details: string[] }[] = [];
  for (const { text, style } of lines) {
    if (style === "faint") moves.at(-1)?.details.push(text);
    else moves.push({ text, details: [] });
  }
  const untold = moves.splice(MOST_MOVES).length;
  if (untold) moves.push({ text: `… and ${count(untold, "more move")}.`, details: [] });
  return { title, moves };
}

function outcomeOf({ pods }: Report): string {
  const all = Object.entries(pods).filter(([, pod]) => !endingOf(pod));
  const waiting = all.filter(([, { node }]) => !node).map(([key]) => podName(key));
  const names = waiting.length <= MOST_PODS_NAMED ? ` (${waiting.join(", ")})` : "";
  const rest = waiting.length ? `${waiting.length} without a node${names}` : "none pending";
  return `In the end: ${count(all.length - waiting.length, "pod")} placed, ${rest}${endingCounts(Object.values(pods))}.`;
}
