// Before each attempt of many runs, the evidence must agree with that attempt and with itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { onLane } from "../oracle/recording.mjs";
import { newEngine } from "../support/engines.mjs";
import { filesUnder } from "../support/files.mjs";
import { scenarioIn } from "../support/store.mjs";
import { play } from "./asking.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const EXAMPLES = filesUnder("examples", /\.yaml$/)
  .filter((file) => /^examples\/(gallery\/)?[^/]+$/.test(file))
  .map((file) => [file, scenarioIn(read(file))]);
const RECORDINGS = filesUnder("tests/recordings", /\.json$/).map((file, index) => {
  const { scenario, lanes } = JSON.parse(read(file));
  const [lane, steps] = Object.entries(lanes)[index % Object.keys(lanes).length];
  return [`${file} on ${lane}`, onLane(scenario, lane, steps.length)];
});

const isRequired = ({ weight }) => !weight;

/** By plugin: whether the other parts of the evidence say that it refuses the node. */
const REFUSES = {
  NodeResourcesFit: ({ found }) => found.short !== undefined,
  NodePorts: ({ found }) => found.ports?.some(({ conflicts }) => conflicts) ?? false,
  TaintToleration: ({ evidence, found, node }) =>
    node.taints.some(
      ({ effect, ofCordon }, i) =>
        effect !== "PreferNoSchedule" &&
        !found.toleratedBy[i] &&
        !(ofCordon && evidence.plugins.includes("NodeUnschedulable")),
    ),
  NodeAffinity: ({ evidence, found }) =>
    ["nodeSelector", "required", "profile"].some((source) => {
      const terms = found.met?.filter((_, i) => evidence.nodeTerms[i].source === source) ?? [];
      return terms.length > 0 && !terms.some((met) => met.every(Boolean));
    }),
  PodTopologySpread: ({ evidence, node }) =>
    evidence.spread.some(({ whenUnsatisfiable, topologyKey, domains, adds, fewest, maxSkew }) => {
      if (whenUnsatisfiable !== "DoNotSchedule") return false;
      if (!(topologyKey in node.labels)) return true;
      const domain = domains[node.labels[topologyKey]];
      return domain ? domain.overMaxSkew : adds - fewest > maxSkew;
    }),
  InterPodAffinity: ({ evidence, node, nodeOf }) =>
    evidence.podTerms.filter(isRequired).some(({ kind, topologyKey, pods, startsGroup }) => {
      const domain = node.labels[topologyKey];
      const isNear = pods.some((pod) => nodeOf(pod).labels[topologyKey] === domain);
      return kind === "antiAffinity" ? isNear : domain === undefined || !(isNear || startsGroup);
    }),
  NodeVolumeLimits: ({ found }) =>
    found.attachments?.some(({ limit, used, wanted }) => wanted > 0 && used + wanted > limit) ??
    false,
};
/** What these give for a domain may leave out the pods that are nominated to one of its nodes. */
const BY_DOMAIN = ["PodTopologySpread", "InterPodAffinity"];

const refusedBy = new Set();

function checkParts(evidence, found, node, nodeOf) {
  const rejections = found.rejections ?? [];
  const isRefused = (name) => rejections.some(({ plugin }) => plugin === name);
  if (evidence.preFilter.length > 0 || rejections.some(({ code }) => code === "Error")) return;
  for (const [plugin, refuses] of Object.entries(REFUSES)) {
    if (!evidence.plugins.includes(plugin) || (found.nominated && BY_DOMAIN.includes(plugin)))
      continue;
    assert.equal(
      refuses({ evidence, found, node, nodeOf }),
      isRefused(plugin),
      `${plugin} on ${node.name}`,
    );
  }
  for (const name of found.short ?? [])
    assert.ok(found.free[name] < (evidence.request.total[name] ?? 1));
  for (const { plugin } of rejections) refusedBy.add(plugin);

  const isServed = ({ volumes, provisioning }) =>
    [...volumes, provisioning].some(
      (reach) => reach?.nodes.includes(node.name) && !reach.unsuitable,
    );
  const lacksVolume = isRefused("VolumeBinding") || isRefused("VolumeZone");
  // Several claims may each reach a volume, and want the same one.
  if (evidence.plugins.includes("VolumeBinding") && (evidence.claims.length === 1 || !lacksVolume))
    assert.equal(evidence.claims.every(isServed), !lacksVolume, `volumes on ${node.name}`);
  if (evidence.deviceRequests.length > 0 && !isRefused("DynamicResources"))
    assert.ok(
      found.devices.some(({ picked, matches }) => picked && matches),
      `devices on ${node.name}`,
    );
}

/** What a member's turn had before it: its placement's nodes, and earlier members on theirs. */
function turnOf({ pod, group }, records) {
  if (!group) return { isTried: true };
  const cycle = records.find((record) => record.type === "groupCycle" && record.group === group);
  const { nodes, trials = [] } = cycle.placements[cycle.reported] ?? {};
  const turn = trials.findIndex((trial) => trial.pod === pod);
  const before = trials.slice(0, Math.max(turn, 0));
  const suppose = before.flatMap(({ pod, node }) => (node ? { pod, node } : []));
  return { isTried: turn >= 0, nodes, suppose };
}

function checkAttempt(evidence, attempt, view, { isTried, nodes, suppose = [] }) {
  assert.equal(attempt.verdicts !== undefined, isTried);
  const isBuiltIn = ({ plugin }) => evidence.plugins.includes(plugin);
  // The framework itself refuses a pod whose named nodes leave none.
  if (attempt.preFilter && isBuiltIn(attempt.preFilter) && !attempt.narrowedBy)
    assert.deepEqual(evidence.preFilter[0], attempt.preFilter);
  for (const { node, rejection, nominated } of attempt.verdicts ?? []) {
    assert.ok(!nodes || nodes.includes(node));
    assert.deepEqual(evidence.preFilter, []);
    assert.deepEqual(evidence.nodes[node].nominated, nominated);
    if (!rejection || isBuiltIn(rejection))
      assert.deepEqual(evidence.nodes[node].rejections?.[0], rejection);
  }
  for (const { node, victims } of attempt.preemption?.candidates ?? []) {
    const { evictable, resolvable, obstacle } = evidence.nodes[node].preemption;
    assert.ok(resolvable);
    assert.equal(obstacle, undefined);
    assert.ok(victims.every((victim) => evictable.includes(victim)));
  }
  for (const { domains, pods } of evidence.spread)
    assert.equal(
      Object.values(domains).reduce((sum, { count }) => sum + count, 0),
      pods.length,
    );

  const named = (name) => view.nodes.find((node) => node.name === name);
  const nodeOf = (pod) =>
    named(
      (suppose.find((one) => one.pod === pod) ?? view.pods.find(({ key }) => key === pod)).node,
    );
  assert.equal((nodes ?? Object.keys(evidence.nodes)).length, attempt.nodeCount);
  for (const node of view.nodes) checkParts(evidence, evidence.nodes[node.name], node, nodeOf);
}

const engines = [newEngine({ allowCode: true }), newEngine({ allowCode: true })];

for (const [name, scenario] of [...EXAMPLES, ...RECORDINGS]) {
  test(name, async () => {
    const [asked, undisturbed] = await Promise.all(engines.map((engine) => play(scenario, engine)));
    for (const attempt of asked.attempts) {
      const { frame, pod } = attempt;
      const turn = turnOf(attempt, asked.frames[frame].records);
      const { suppose } = turn;
      const evidence = await asked.ask("evidence", frame, { pod, beforeAttempt: true, suppose });
      // The engine replays onwards from the world that it was last asked about.
      const view = await asked.ask("view", frame);
      assert.deepEqual(view, await undisturbed.ask("view", frame));
      checkAttempt(evidence, attempt, view, turn);
      await asked.ask("evidence", frame, { pod });
    }
    const last = asked.frames.length - 1;
    assert.deepEqual(await asked.ask("objects", last), await undisturbed.ask("objects", last));
  });
}

test("those runs have a refusal by each plugin that is checked", () => {
  const checked = [...Object.keys(REFUSES), "VolumeBinding", "VolumeZone", "DynamicResources"];
  assert.deepEqual(
    checked.filter((plugin) => !refusedBy.has(plugin)),
    [],
  );
});
