import type { Scenario } from "../../engine/scenario.ts";
import type { AttemptRecord, TraceRecord } from "../../engine/trace.ts";
import type { Run } from "../store/run.ts";
import { type Predict, storyOf } from "./lesson.ts";
import type { LessonRunner } from "./lesson-runner.ts";

export interface Option {
  text: string;
  right: boolean;
}

/** The answers on offer. The engine says which are right. */
export async function optionsFor(runner: LessonRunner, start: Scenario, predict: Predict) {
  const { pod, choices = [] } = predict;
  const story = storyOf(start, predict);
  if (pod) {
    const key = pod.includes("/") ? pod : `default/${pod}`;
    const places = await runner.play(story, (run) => placesFor(key, run));
    if (places) return places;
    throw runner.file.errorIn(predict, `there is no pod ${key} when the steps end`, "pod");
  }
  const claims = choices.map(({ expect = [], at }) => ({ expect, at }));
  const differences = await runner.differences(story, claims);
  return choices.map(({ text, right }, index): Option => ({
    text,
    right: right ?? !differences[index],
  }));
}

async function placesFor(key: string, run: Run): Promise<Option[] | undefined> {
  const { nodes, pods } = await run.view(run.frameOf(run.lastBeat));
  const pod = pods.find((one) => one.key === key);
  if (!pod) return undefined;
  const isItsAttempt = (record: TraceRecord): record is AttemptRecord =>
    record.type === "attempt" && record.pod === key;
  const beat = run.beats.findLastIndex(({ lead }) => isItsAttempt(lead));
  if (beat >= 0) await run.unabridge(beat);
  const tied = pod.node ? run.beats[beat]?.records.find(isItsAttempt)?.tied : undefined;
  return [
    ...nodes.map(({ name }) => ({ text: name, right: (tied ?? [pod.node]).includes(name) })),
    { text: "It stays Pending", right: !pod.node },
  ];
}
