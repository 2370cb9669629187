import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../../web/src/model/compare/comparison.ts";
import { momentsOf } from "../../web/src/model/compare/scenes.ts";
import { Run } from "../../web/src/model/store/run.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { newEngine } from "../support/engines.mjs";
import { example } from "../support/store.mjs";

test("the end keeps the layers that are pinned", async () => {
  const scenario = { ...example("gallery/spread"), figure: { layers: ["spread"] } };
  const run = await Run.play(newEngine(), scenario);
  for (const { scene } of (await momentsOf([run, run])).end) {
    assert.match(JSON.stringify(draw(scene, { width: 600 })), /skew/i);
    assert.equal(scene.focus.attempt, undefined);
  }
});

test("where one run tries a pod later than the other, its picture shows the wait", async () => {
  const on = (kubernetes) => ({ ...example("backoff"), kubernetes });
  const { parting } = await compare(newEngine(), [on("1.32"), on("1.34")]);
  assert.deepEqual(
    parting.map(({ scene }) => scene.focus.pod.state),
    ["Backoff", "Scheduling"],
  );
});
