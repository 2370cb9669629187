import {
  ENGLISH,
  type Reason,
  reasonsIn,
  sentence,
  speaking,
  type Translation,
} from "../../base/reason.ts";
import { LocalTransport } from "../../engine/local-transport.ts";
import type { Report } from "../../engine/report.ts";
import { chapters, type Chapter, runTitle, titleOf } from "../../model/narration/chapters.ts";
import type { Input } from "../../input/read.ts";
import { endingCounts, endingOf } from "../../model/narration/endings.ts";
import { podName } from "../../model/narration/phrases.ts";
import { runInput } from "../../model/library/run.ts";
import { startsPod } from "../../model/store/beats.ts";
import { Consent } from "../../model/store/consent.ts";
import { releaseSentence } from "../../model/store/release-words.ts";
import { Run } from "../../model/store/run.ts";
import english from "../../model/narration/story.txt";

const reason = reasonsIn(english);

/** A run as a figure and a text can tell it. All of its strings are the user's: escape them. */
export interface Account {
  title: string;
  description?: string;
  translation: Translation;
  /** To draw the figure from. */
  run: Run;
  /** A sentence, and the details below it. */
  chapters: { title: string; moves: { text: string; details: string[] }[] }[];
  outcome: string;
  /** Which release it was played on. */
  release: string;
  warnings: string[];
}

const MOST_MOVES = 30;
const MOST_PODS_NAMED = 8;

export async function accountOf(
  input: Input,
  allowCode: boolean,
  translation = ENGLISH,
): Promise<Account> {
  const { catalogue } = translation;
  const report = await runInput(input, true, allowCode, catalogue);
  const consent = new Consent();
  consent.ask = () => Promise.resolve(allowCode);
  const engine = Object.assign(new LocalTransport(), { catalogue });
  const run = await Run.play(engine, input.scenario, { consent });

  const told = chapters(report.trace?.filter((record) => !startsPod(record)) ?? [], false);
  return speaking(translation, () => ({
    title: runTitle(input.scenario),
    description: input.scenario.description,
    translation,
    run,
    chapters: told.map(retell),
    outcome: outcomeOf(report),
    release: sentence(releaseSentence(report.release)),
    warnings: report.warnings.map((warning) => sentence(reason("Story.Warning", { warning }))),
  }));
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
