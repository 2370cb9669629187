// Which moment a command meets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { example } from "../support/store.mjs";
import { openSession } from "./session.mjs";

const DRAIN = "kubectl drain node-a --force";
const texts = ({ outputs }, wanted) =>
  outputs.flatMap(({ stream, text }) => (stream === wanted ? text : [])).join("\n");

test("right after a drain, no pod is listed on the node", async () => {
  const { start, player } = await openSession(example("cordon"));
  assert.match(texts(await start(DRAIN), "out"), /node-a drained/);
  assert.equal(player.playing, true);
  const listed = await start("kubectl get pods -o wide");
  assert.match(texts(listed, "out"), /node-b/);
  assert.doesNotMatch(texts(listed, "out"), /node-a/);
  assert.equal(texts(listed, "note"), "");
});

test("a page that is paused in a drain shows that moment, and says so", async () => {
  const { start, player } = await openSession(example("cordon"));
  await start(DRAIN);
  player.pause();
  const listed = await start("kubectl get pods -o wide");
  assert.match(texts(listed, "out"), /node-a/);
  assert.match(texts(listed, "note"), /“Drain node-a” has not played to its end/);
});

test("a node shows the release that is played as its version", async () => {
  const { run } = await openSession(example("cordon"), { kubernetes: 1.32 });
  assert.match((await run("kubectl get nodes")).printed, /^node-a .* v1\.32\.0$/m);
});
