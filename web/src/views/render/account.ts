import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import { LocalTransport } from "../../engine/local-transport.ts";
import type { Report } from "../../engine/report.ts";
import { chapters, type Chapter, stepLabel, titleOf } from "../../model/narration/chapters.ts";
import { InputError } from "../../input/input-error.ts";
import type { Input } from "../../input/read.ts";
import { endingCounts, endingOf } from "../../model/narration/endings.ts";
import { podName } from "../../model/narration/phrases.ts";
import { runInput } from "../../model/library/run.ts";
import { startsPod } from "../../model/store/beats.ts";
import { Consent } from "../../model/store/consent.ts";
import { tellingBeat } from "../../model/store/focus.ts";
import { type Scene, sceneAt } from "../../model/store/scene.ts";
import { Run } from "../../model/store/run.ts";
import english from "../../model/narration/story.txt";

const reason = reasonsIn(english);

/** The moment of a step that shows its cause best. */
export interface Still {
  label: string;
  note: string;
  scene: Scene;
  clock: number;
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
  const { title = sentence(reason("Story.Untitled")), description, steps = [] } = input.scenario;
  const report = await runInput(input, true, allowCode);
  if (step !== undefined && step > steps.length) {
    throw new InputError(sentence(reason("Story.NoSuchStep", { step, last: steps.length })));
  }
  const consent = new Consent();
  consent.ask = () => Promise.resolve(allowCode);
  const run = await Run.play(new LocalTransport(), input.scenario, { consent });

  const told = chapters(report.trace?.filter((record) => !startsPod(record)) ?? [], false);
  const all = [0, ...steps.map((_, index) => index + 1)];
  const drawn = all.length > MOST_STILLS ? [...all.slice(0, MOST_STILLS - 1), steps.length] : all;
  const stills: Still[] = [];
  for (const number of step === undefined ? drawn : [step]) {
    const label = sentence(stepLabel(number));
    const note = sentence(told.find((chapter) => chapter.step === number)?.note ?? "");
    const beat = tellingBeat(run, number);
    stills.push({ label, note, scene: await sceneAt(run, { beat }), clock: run.restingTime(beat) });
  }
  return {
    title,
    description,
    stills,
    undrawn: step === undefined ? all.length - drawn.length : 0,
    chapters: told.map(retell),
    outcome: outcomeOf(report),
    warnings: report.warnings.map((warning) => sentence(reason("Story.Warning", { warning }))),
  };
}

function retell(chapter: Chapter): Account["chapters"][number] {
  const moves: { text: string; details: string[] }[] = [];
  for (const { text, style } of chapter.lines) {
    if (style === "faint") moves.at(-1)?.details.push(sentence(text));
    else moves.push({ text: sentence(text), details: [] });
  }
  const untold = moves.splice(MOST_MOVES).length;
  if (untold)
    moves.push({ text: sentence(reason("Story.MoreMoves", { count: untold })), details: [] });
  return { title: sentence(titleOf(chapter)), moves };
}

function outcomeOf({ pods }: Report): string {
  const all = Object.entries(pods).filter(([, pod]) => !endingOf(pod));
  const waiting = all.filter(([, { node }]) => !node).map(([key]) => podName(key));
  const counts = [
    reason("Outcome.Placed", { count: all.length - waiting.length }),
    withoutNode(waiting),
    ...endingCounts(Object.values(pods)),
  ];
  return sentence(reason("Outcome.InTheEnd", { counts }));
}

function withoutNode(pods: string[]): Reason {
  if (pods.length === 0) return reason("Outcome.NonePending");
  if (pods.length > MOST_PODS_NAMED) return reason("Outcome.WithoutNode", { count: pods.length });
  return reason("Outcome.WithoutNodeNamed", { count: pods.length, pods });
}
