// The summary as the page shows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sentence } from "../../web/src/base/reason.ts";
import { summaryRows } from "../../web/src/model/narration/summary.ts";
import { Run } from "../../web/src/model/store/run.ts";
import { digestOf } from "../../web/src/model/summary/digest.ts";
import { findingOf, tellingStep } from "../../web/src/model/summary/findings.ts";
import { endOfLines, plotsOf, shareOf } from "../../web/src/model/summary/plots.ts";
import { newEngine } from "../support/engines.mjs";
import { example } from "../support/store.mjs";

const digested = async (scenario) =>
  digestOf(
    await Run.play(newEngine(), { apiVersion: "schedscope/v1", kind: "Scenario", ...scenario }),
  );
const told = (step) => sentence(findingOf(step).text);

/** As in the page, where each thing that the reader adds is a step. */
function stepByStep(replicas, ...steps) {
  const [group, web] = example("autoscaler-lost-zone").cluster;
  const workload = { ...web, spec: { ...web.spec, replicas } };
  return { kubernetes: "1.36", steps: [{ apply: group }, { apply: workload }, ...steps] };
}

test("a workload that a step creates has not gone down, and a lost zone takes its share", async () => {
  const { steps, summary, nodeGroups } = await digested(stepByStep(6, { loseZone: { zone: "a" } }));
  assert.deepEqual(steps.map(told), [
    "no workloads",
    "no workloads",
    "every workload ends with all pods ready",
    "every workload kept a ready pod",
  ]);
  const { label, nodes, evictions, workloads } = tellingStep(steps);
  const [{ fewestReady, ready, replicas }] = workloads;
  assert.deepEqual([label, nodes, evictions], ["Lose zone a", 4, 2]);
  assert.deepEqual([fewestReady, ready, replicas], [4, 6, 6]);
  assert.equal(summary.steps.length, 4);
  assert.equal(nodeGroups.groups[0].size, 4);
});

test("time without a ready pod belongs to the step in which it passes, to the end of its wait", async () => {
  const zones = ["a", "b", "c"].map((zone) => ({ loseZone: { zone }, wait: "1s" }));
  const { steps } = await digested(stepByStep(1, ...zones, { wait: "2m" }, { wait: "1m" }));
  assert.match(steps.slice(3, 6).map(told).join(), /1 workload had no ready pod/);
  assert.deepEqual(
    steps.slice(-2).map(({ duration, workloads }) => [duration, workloads[0].timeWithoutReady]),
    [
      [120_000, 120_000],
      [60_000, 60_000],
    ],
  );
  assert.equal(told(steps.at(-1)), "1 workload ends short of ready pods");
});

test("a workload that ends short says why", async () => {
  const whyShort = async (scenario, step = -1) =>
    (await digested(scenario)).steps.at(step).workloads[0].whyShort?.map((why) => sentence(why));
  assert.equal(await whyShort(stepByStep(3)), undefined);
  assert.deepEqual(await whyShort(stepByStep(6, { loseZone: { zone: "a" }, wait: "1m" })), [
    "2 pods are on a node that is not ready (general-1)",
  ]);
  assert.match(
    (await whyShort(stepByStep(13))).join(),
    /^1 pod is Pending: all 6 nodes have too little free cpu$/,
  );

  const [group, web] = stepByStep(3).steps.map(({ apply }) => apply);
  const metadata = { name: "team" };
  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard: { pods: 1 } } };
  assert.match(
    (await whyShort({ cluster: [group, quota, web] })).join(),
    /^2 pods were refused: .*exceeded quota: team/,
  );
  const sick = structuredClone(web);
  sick.spec.template.metadata.annotations = { "schedscope.dev/ready-after": "never" };
  assert.deepEqual(await whyShort({ cluster: [group, sick] }), ["3 pods run, but are not ready"]);
});

test("a long scenario keeps its last steps, and an empty one has a summary too", async () => {
  const { steps } = await digested(stepByStep(3, ...Array(12).fill({ wait: "1s" })));
  assert.deepEqual([steps.length, steps[0].step, steps[0].duration], [12, 3, 1000]);
  const { summary } = await digested({});
  assert.deepEqual(
    plotsOf(summary).map(({ top }) => top),
    [2, 100, 2, 2],
  );
});

test("the plots end at the summary's figures, and two runs share their scales", async () => {
  const [small, large] = [await digested(stepByStep(2)), await digested(stepByStep(9))];
  const [nodes, utilisation, pending] = plotsOf(large.summary);
  assert.deepEqual(
    [nodes.lines[0].last, utilisation.lines[0].last, pending.lines[0].most],
    [5, large.summary.utilisation.cpu, large.summary.pending.most],
  );
  assert.equal(plotsOf(small.summary)[0].top, 4);
  assert.equal(plotsOf(small.summary, large.summary)[0].top, 6);
});

test("the time axis has room for the cluster before its first step, and after its last change", () => {
  const sharesOf = (steps, ...times) => {
    const axis = { duration: 1000, length: 1000, steps };
    return [...times.map((time) => shareOf(axis, time)), endOfLines(axis)].map(
      (n) => +n.toFixed(3),
    );
  };
  assert.deepEqual(sharesOf([0, 2], 0, 2, 1000), [0, 0.1, 0.95, 1]);
  assert.deepEqual(sharesOf([0, 500], 250, 500), [0.237, 0.475, 1]);
  assert.deepEqual(sharesOf([0], 0, 500), [0, 0.475, 1]);
});

test("a workload that is still down is listed before one that was down for longer", async () => {
  const { summary } = await digested(stepByStep(1));
  const down = (ready, timeWithoutReady) => ({ fewestReady: 0, ready, timeWithoutReady });
  const workloads = { back: down(1, 9000), gone: down(0, 1000) };
  assert.match(sentence(summaryRows({ ...summary, workloads }).at(-1).lines), /^gone.*back/);
});
