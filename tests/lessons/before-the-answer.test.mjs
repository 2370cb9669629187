import assert from "node:assert/strict";
import { test } from "node:test";
import { beforeTheAnswer } from "../../web/src/model/lessons/before-the-answer.ts";
import { example, played } from "../support/store.mjs";

test("an open question hides the flush, and the past attempt of a placed pod", async () => {
  const store = await played(example("cordon"));
  assert.equal(store.state.viewModel.scene.focus.attempt.chosen, "node-c");
  assert.equal(beforeTheAnswer(store.state.viewModel).scene.focus.attempt, undefined);

  await store.seek({ beat: store.run.endOfStep(0) });
  const flushes = ({ scene }) => scene.view.pods.filter(({ flushAt }) => flushAt).length;
  const asking = beforeTheAnswer(store.state.viewModel);
  assert.deepEqual([store.state.viewModel, asking].map(flushes), [1, 0]);
  assert.equal(asking.scene.focus.pod.name, "train");
});
