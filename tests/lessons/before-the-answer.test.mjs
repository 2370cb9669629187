import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeTheAnswer, outlookOf } from "../../web/src/model/lessons/before-the-answer.ts";
import { storyOf } from "../../web/src/model/lessons/lesson.ts";
import { ROWS } from "../../web/src/model/store/layout.ts";
import { viewModelAt } from "../../web/src/model/store/view-model.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { flawsOf, read } from "../figures/pictures.mjs";
import { example, played } from "../support/store.mjs";
import { COURSE, runnerOf } from "./course.mjs";

const NOBODY_NEW = { layout: ROWS, newcomers: [] };

test("an open question hides the flush, and the past attempt of a placed pod", async () => {
  const store = await played(example("cordon"));
  assert.equal(store.state.viewModel.scene.focus.attempt.chosen, "node-c");
  assert.equal(beforeTheAnswer(store.state.viewModel, NOBODY_NEW).scene.focus.attempt, undefined);

  await store.seek({ beat: store.run.endOfStep(0) });
  const flushes = ({ scene }) => scene.view.pods.filter(({ flushAt }) => flushAt).length;
  const asking = beforeTheAnswer(store.state.viewModel, NOBODY_NEW);
  assert.deepEqual([store.state.viewModel, asking].map(flushes), [1, 0]);
  assert.equal(asking.scene.focus.pod.name, "train");
});

test("an open question inspects a waiting pod, and a placed one only if the learner asks", async () => {
  const { run } = await played(example("cordon"));
  const inspectedAt = async (beat, pinned) =>
    beforeTheAnswer(await viewModelAt(run, { beat }, pinned), NOBODY_NEW).inspected?.subject;
  const train = { kind: "Pod", key: "default/train" };
  assert.deepEqual(await inspectedAt(run.endOfStep(0)), train);
  assert.equal(await inspectedAt(run.lastBeat), undefined);
  assert.deepEqual(await inspectedAt(run.lastBeat, train), train);
});

/** What the first question of a lesson turns on. */
const SHOWN = {
  requests: /^New pod web requests 2 cpu/,
  "node-name": /^New pod db .*has nodeName node-a/,
  volumes: /^New pod train .*pool=gpu.*zone=east .*disk of claim data zone=west/,
  priority: /^New pod api .*disk=ssd.*priority 1000.*no disk label.*batch-1 priority 0/,
  labels: /^New pod db .*disk=hdd.*disk=ssd/,
  "pod-affinity": /^New pod web .*share a zone with app=cache.*zone=east/,
  "extension-points": /^New pod api .*PreFilter.*Bind/,
  "zone-loss": /zone=east.*node-a.*node-b.*zone=west/,
  budgets: /^New pod api .*priority 1000.*ledger priority 0.*allows no eviction/,
};

test("each question's picture has what the answer turns on, and no verdict [slow]", async () => {
  for (const { file } of COURSE) {
    const runner = runnerOf(file);
    for (const [part, { start, predict }] of file.exercises.entries()) {
      if (!predict) continue;
      const outlook = await runner.play(storyOf(start, predict), (run) =>
        outlookOf(run, start, predict),
      );
      const now = await runner.play(start, (run) => viewModelAt(run, { beat: run.lastBeat }));
      const picture = draw(beforeTheAnswer(now, outlook).scene, {
        width: 800,
        hidesVerdicts: true,
      });
      const { name } = file.lesson;
      assert.deepEqual(flawsOf(picture, 800), [], name);
      assert.doesNotMatch(
        read(picture),
        /chosen|short|(?<!no node )fits|not tolerated|cannot reach|too few|cannot go|unneeded/,
        name,
      );
      if (part === 0 && SHOWN[name]) assert.match(read(picture), SHOWN[name]);
    }
  }
});

test("a task that names a Pending pod opens on a picture of that pod", async () => {
  for (const { name, file } of COURSE) {
    for (const { start, fix } of file.exercises.filter(({ fix }) => fix)) {
      const { scene } = await runnerOf(file).play(start, (run) =>
        viewModelAt(run, { beat: run.lastBeat }),
      );
      const named = fix.goals.flatMap(({ expect }) => expect).map(({ pod }) => pod);
      const pending = scene.view.pods.filter((pod) => !pod.node && named.includes(pod.name));
      if (pending.length > 0) assert.ok(named.includes(scene.focus.pod.name), name);
    }
  }
});
