// An action takes effect at the moment that is shown.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { LessonPlayer } from "../../web/src/model/lessons/lesson-player.ts";
import { narrate } from "../../web/src/model/narration/narrate.ts";
import { scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { act, example, newStore, played, scenarioIn } from "../support/store.mjs";

const PERMIT_WAIT = "tests/page/fixtures/permit-wait.yaml";
const FILES = readdirSync(fromRoot("examples"))
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => `examples/${name}`)
  .concat(PERMIT_WAIT);

async function storeOf(file) {
  const store = newStore({ allowCode: true });
  store.consent.ask = async () => true;
  await store.open(scenarioIn(readFileSync(fromRoot(file))), "Open");
  return store;
}

/** Every beat as it begins, as it rests, and halfway to the next. */
function placesIn({ beats, endTime }) {
  return beats.flatMap(({ time }, beat) => {
    const until = beats[beat + 1]?.lead.time ?? endTime;
    const clocks = new Set([time, Math.floor((time + until) / 2), until]);
    return [...clocks].map((clock) => ({ beat, clock }));
  });
}

const told = (beats) => beats.map(({ time, lead }) => `${time} ${narrate(lead)}`);
const decisions = (beats, before) =>
  told(beats.filter(({ time, lead }) => time < before && lead.type === "attempt"));

for (const file of FILES) {
  // It plays the file again for each place, so the quick run takes only a few short ones.
  const mark = /cordon|wake-ups|permit-wait/.test(file) ? "" : " [slow]";
  test(`${file}: an action comes right after the move that is shown, wherever that is${mark}`, async () => {
    const store = await storeOf(file);
    const original = store.run;
    for (const { beat, clock } of placesIn(original)) {
      const where = `beat ${beat} at ${clock}`;
      const { frame, step } = original.beats[beat];
      await store.seek({ beat }, clock);
      // It lasts as long as the step that it interrupts would have.
      const end = original.restingTime(original.endOfStep(step));
      await store.act({ label: "Look", steps: [{ wait: `${end - clock}ms` }] });
      const { beats } = store.run;
      const first = store.state.position.beat;
      assert.deepEqual(
        told(beats.slice(0, first)),
        told(original.beats.filter((one) => one.frame <= frame)),
        where,
      );
      assert.equal(beats[first].time, clock, where);
      assert.deepEqual(decisions(beats, end), decisions(original.beats, end), where);
      await store.undo();
      assert.deepEqual([store.place.beat, store.place.clock], [beat, clock]);
    }
  });

  test(`${file}: the end of each step shows the cluster as that step leaves it`, async () => {
    const store = await storeOf(file);
    const { scenario } = store;
    const pods = () => store.state.viewModel.view.pods;
    const shown = [];
    for (let step = 0; step <= (scenario.steps?.length ?? 0); step++) {
      await store.seek({ beat: store.run.endOfStep(step) });
      shown.push(pods());
    }
    for (const [step, expected] of shown.entries()) {
      await store.open({ ...scenario, steps: scenario.steps?.slice(0, step) }, "Open");
      await store.seek({ beat: Infinity });
      assert.deepEqual(pods(), expected, `step ${step}`);
    }
  });
}

test("a node that is cordoned while a pod is in Backoff does not get it, in the file too", async () => {
  const store = await played(example("wake-ups"));
  const beat = store.run.beats.findIndex(({ lead }) =>
    /report moves to Backoff/.test(narrate(lead)),
  );
  await store.seek({ beat });
  const merge = { spec: { unschedulable: true } };
  await act(store, "Cordon", { patch: { kind: "Node", name: "node-a", merge } });
  const report = store.state.viewModel.view.pods.find(({ name }) => name === "report");
  assert.equal(report.state, "Unschedulable");
  const replayed = await played(scenarioIn(await scenarioFile(store)));
  assert.deepEqual(replayed.run.beats, store.run.beats);
});

test("a lesson shows the moment that an action will meet before it offers one", async () => {
  const store = await played(example("cordon"));
  const player = new LessonPlayer(store, () => undefined);
  await store.seek({ beat: 1 });
  await player.readyToAct();
  const { beat } = store.state.viewModel;
  await player.act({ label: "Look", steps: [{}] });
  player.pause();
  assert.equal(store.state.position.beat, beat + 1);
});

test("a pod that waits at Permit is shown there, after its cycle", async () => {
  const store = await storeOf(PERMIT_WAIT);
  const stateAt = async (beat) => {
    await store.seek({ beat });
    return store.state.viewModel.view.pods[0].state;
  };
  const end = store.run.endOfStep(2);
  assert.deepEqual([await stateAt(end - 1), await stateAt(end)], ["Scheduling", "Permit"]);
});

test("without hints, an edited pod whose backoff is over is said to leave Unschedulable", async () => {
  const merge = { metadata: { labels: { edited: "yes" } } };
  const { run } = await played({
    ...example("cordon"),
    kubernetes: "1.32",
    featureGates: { SchedulerQueueingHints: false },
    steps: [{ wait: "60s" }, { patch: { kind: "Pod", name: "train", merge } }],
  });
  const { lead } = run.beats.find(({ lead }) => lead.type === "requeue");
  assert.equal(narrate(lead), "train moves from Unschedulable to Active.");
});
