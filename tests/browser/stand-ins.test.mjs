import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { eventually, usePlayground } from "../support/playground.mjs";

const open = usePlayground();
const manifests = readFileSync(fromRoot("tests/sharing/fixtures/private.yaml"), "utf8");

test("after a reload the same manifests start no rollout, and another env value does", async (t) => {
  const reader = await open(t);
  await reader.paste(manifests, "Start a new cluster");
  const pods = await reader.podsIn("Node node-a");
  await reader.page.reload();
  await eventually(() => reader.podsIn("Node node-a"), pods);

  await reader.paste(manifests);
  assert.deepEqual(await reader.podsIn("Node node-a"), pods);

  await reader.paste(manifests.replace("hush-8", "hush-80"));
  const rolled = await reader.podsIn("Node node-a");
  assert.equal(rolled.filter((pod) => !pods.includes(pod)).length, 2);
  const stored = await reader.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  assert.doesNotMatch(stored, /hush|PASSWORD/);
});
