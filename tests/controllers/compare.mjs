// Plays a story on the engine, and tells where it parts from the real runs. No lines mean that it agrees.
import { readInput } from "../../web/src/input/read.ts";
import { newEngine } from "../support/engines.mjs";
import { describe, describeRefusals, Passage } from "./sight.mjs";

const engine = newEngine();

export async function differences(story, { outcomes }) {
  const seen = await play(story);
  return seen.flatMap((lines, step) => compare(step, lines, seenIn(outcomes, step)));
}

/** Plays each step from the real cluster's objects after the step before, as a user with a dump would. */
export async function differencesFromDumps(story, { outcomes }, dumps) {
  const found = [];
  for (const before of stepsFromDumps(story)) {
    const sequel = {
      ...story,
      cluster: dumps[before],
      clusterWait: undefined,
      steps: [story.steps[before]],
    };
    const [loaded, lines] = await play(sequel);
    // The cluster was at rest when it was dumped, so loading it makes no pods but its own.
    const own = new Passage([]);
    own.see(dumps[before].filter(({ kind }) => kind === "Pod"));
    const made = loaded.filter((line) => line.startsWith("made "));
    found.push(...compare(before, made, [own.lines({})]));
    found.push(...compare(before + 1, lines, seenIn(outcomes, before + 1)));
  }
  return found;
}

/** The positions of the steps that a dump can stand before. It holds no timer, and no running drain. */
export function stepsFromDumps({ clusterWait, steps }) {
  return [...steps.keys()].filter((index) => {
    const waitBefore = index === 0 ? clusterWait : steps[index - 1].wait;
    return !waitBefore && !steps[index].wait && !steps.slice(0, index).some(({ drain }) => drain);
  });
}

const seenIn = (outcomes, step) => outcomes.map(({ seen }) => seen[step]);

/** The engine must give each line that every real run gave, and no line that none gave. */
function compare(step, ours, real) {
  const missing = real[0].filter(
    (line) => !ours.includes(line) && real.every((lines) => lines.includes(line)),
  );
  const unseen = ours.filter((line) => !real.some((lines) => lines.includes(line)));
  return [
    ...missing.map((line) => `step ${step}, real:   ${line}`),
    ...unseen.map((line) => `step ${step}, engine: ${line}`),
  ];
}

async function play(story) {
  // A change of status makes no frame, so an empty step follows each one to show it.
  const pause = { wait: "1ms" };
  const steps = [pause, ...story.steps.flatMap((step) => [step, pause])];
  const { cluster, clusterWait } = story;
  const content = JSON.stringify({
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    cluster,
    clusterWait,
    steps,
  });
  const run = "story";
  await engine.request("load", { run, scenario: readInput([{ content }]).scenario });
  const { frames } = await engine.request("advance", { run, frames: 100_000 });
  const seen = [];
  let pods = [];
  for (let step = 0, frame = 0; step <= story.steps.length; step++) {
    const passage = new Passage(pods);
    for (; frames[frame]?.step <= 2 * step + 1; frame++) {
      pods = await engine.request("objects", { run, frame, kind: "Pod" });
      passage.see(pods);
    }
    const objects = await engine.request("objects", { run, frame: frame - 1 });
    const events = await engine.request("events", { run, frame: frame - 1 });
    const refusals = frames
      .flatMap(({ records }) => records)
      .filter((each) => each.step === 2 * step && each.type === "refusal" && each.actor === "user");
    seen.push([
      ...describe(objects, story),
      ...passage.lines(story),
      ...describeRefusals(
        refusals.map(({ messageOperands }) => messageOperands.message),
        events.map((event) => ({ ...event, involvedObject: event.object })),
        story,
      ),
    ]);
  }
  return seen;
}
