import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { narrate } from "../../web/src/model/narration/narrate.ts";
import { duration } from "../../web/src/model/narration/phrases.ts";
import { filesUnder } from "../support/files.mjs";
import { node, pod } from "./cordon.mjs";

test("every record of every example is a whole sentence [slow]", async () => {
  const files = filesUnder("examples", /\.yaml$/).filter((file) => file.split("/").length === 2);
  assert.ok(files.length > 0);
  for (const file of files) {
    for (const record of (await runScenario(readFileSync(fromRoot(file)), { allowCode: true }))
      .trace) {
      assert.match(narrate(record), /\S[.?!]\s*$/, file);
      assert.doesNotMatch(narrate(record), /undefined|NaN|\[object|: \.| {2}|\(\)|[{}]/, file);
      if (record.type === "event") assert.ok(!narrate(record).includes(record.event), file);
    }
  }
});

test("a choice is told as a tie, a win or the only fit", async () => {
  const pods = [pod("one"), pod("two"), pod("three"), pod("four")];
  const { trace } = await runScenario([node("a"), node("b"), ...pods], { kubernetes: "1.34" });
  const [tie, win, , only] = trace
    .filter(({ type }) => type === "attempt")
    .map((record) => narrate(record));
  assert.match(tie, /for one: it ties with [ab] at \d+, and wins a random tie-break\.$/);
  assert.match(win, /for two: it scores \d+, ahead of [ab] with \d+, mainly for how full/);
  assert.match(only, /for four: the only node that fits \([ab] has too little free \w+/);
});

test("a failed attempt names each obstacle once, with its nodes, the commonest first", async () => {
  const told = async (...nodes) => {
    const { trace } = await runScenario([...nodes, pod("big", { cpu: "3" })]);
    return narrate(trace.find(({ type }) => type === "attempt"));
  };
  const small = (...names) => names.map((name) => node(name));
  const tainted = (key) => ({ ...node(key), spec: { taints: [{ key, effect: "NoSchedule" }] } });
  assert.equal(
    await told({ ...node("a"), spec: { unschedulable: true } }, ...small("b", "c")),
    "No node fits big: b and c have too little free cpu; a is cordoned.",
  );
  assert.equal(
    await told(...small("a", "b", "c")),
    "No node fits big: all 3 nodes have too little free cpu.",
  );
  assert.equal(
    await told(...small("a", "b", "c", "d"), ...["x", "y", "z"].map(tainted)),
    "No node fits big: 4 nodes have too little free cpu; x has the untolerated taint x:NoSchedule; " +
      "2 more nodes fail for other reasons.",
  );
});

test("durations read as people write them", () => {
  assert.deepEqual([250, 1500, 59_990, 3_723_000].map(duration), ["250ms", "1.5s", "1m", "1h2m3s"]);
});

test("an event tells the checks that it must pass to wake a pod", async () => {
  const checksOn = async (SchedulerQueueingHints) => {
    const { trace } = await runScenario({
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      kubernetes: "1.32",
      featureGates: { SchedulerQueueingHints },
      cluster: [{ ...node("a"), spec: { unschedulable: true } }, pod("web")],
      steps: [{ apply: node("b") }],
    });
    return trace.find(({ type, event }) => type === "event" && event === "NodeAdd").checks;
  };
  assert.deepEqual(await checksOn(true), ["subscriber", "rejector", "hint"]);
  assert.deepEqual(await checksOn(false), ["subscriber", "preCheck", "rejector"]);
});
