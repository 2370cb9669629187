// Why a pod group waits. The fixes of one member of each are replayed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { sceneOfDiagnosed } from "../../web/src/model/diagnosis/scene.ts";
import { draw } from "../../web/src/views/picture/draw.ts";
import { flawsOf, read } from "../figures/pictures.mjs";
import { gang, gangScenario, member, rackNode } from "../support/gangs.mjs";
import { ask } from "./ask.mjs";
import { allFixes, taint } from "./clusters.mjs";

const IN_ONE_RACK = { schedulingConstraints: { topology: [{ key: "rack" }] } };
const members = (count, spec) => Array.from({ length: count }, (_, n) => member(`w-${n}`, spec));
const kindsOf = (found) => allFixes(found).map(({ kinds }) => kinds.join());

function dumped(objects, release) {
  const withUid = (one) => ({
    ...one,
    metadata: { ...one.metadata, uid: one.kind + one.metadata.name },
  });
  return gangScenario(objects.map(withUid), release);
}

async function diagnosed(objects, release) {
  const scenario = dumped(objects, release);
  const { pods } = await explain(scenario);
  for (const { summary, steps, pod, node } of allFixes(pods["default/w-0"])) {
    const replay = await runScenario({ ...scenario, controllers: [], steps }, { trace: false });
    assert.equal(replay.pods[pod].node, node, summary);
  }
  return pods;
}

const RACKS = [rackNode("a", "r1", 4), rackNode("b", "r1", 1), rackNode("c", "r2", 4)];

for (const release of ["1.36", "1.37"]) {
  test(`a gang that no rack holds is told how far off it is, on ${release}`, async () => {
    const pods = await diagnosed([...RACKS, gang(8, IN_ONE_RACK, release), ...members(8)], release);
    const first = pods["default/w-0"];
    assert.match(
      first.summary,
      /5 of 8 fit, in rack=r1\. 3 more example.com\/gpu there would be enough/,
    );
    assert.deepEqual(first.podGroup, {
      key: "default/train",
      minCount: 8,
      members: 8,
      placed: 0,
      fit: 5,
      domain: "rack=r1",
    });
    assert.deepEqual(kindsOf(first), ["add-node", "drop-topology", "lower-min-count"]);
    assert.match(first.fixes[0].summary, /^Add a node like a .* to rack=r1$/);
    assert.equal(new Set(Object.values(pods).map(({ summary }) => summary)).size, 1);
    const lowering = Object.values(pods).filter((pod) => kindsOf(pod).includes("lower-min-count"));
    assert.equal(lowering.length, 5);
  });
}

test("more of a resource is promised only if it would do", async () => {
  const ports = [{ containerPort: 80, hostPort: 80 }];
  const cluster = [rackNode("a", "r1", 1), rackNode("b", "r1", 0), gang(3)];
  const { "default/w-0": found } = await diagnosed([
    ...cluster,
    ...members(3, { container: { ports } }),
  ]);
  assert.match(found.summary, /only 1 of 3 fit/);
  assert.doesNotMatch(found.summary, /would be enough/);
});

test("a fix changes every member, or as many nodes as it takes", async () => {
  const closed = (name, spec) => ({ ...rackNode(name), spec });
  const tainted = closed("b", { taints: [taint("spot", "true")] });
  const pods = await diagnosed([rackNode("a"), tainted, gang(4), ...members(4)]);
  const tolerating = allFixes(pods["default/w-0"]).find(
    ({ kinds }) => kinds[0] === "add-toleration",
  );
  assert.equal(tolerating.commands.join().match(/kubectl replace/g).length, 4);

  const cordoned = ["b", "c"].map((name) => closed(name, { unschedulable: true }));
  const { "default/w-0": found } = await diagnosed([
    rackNode("a"),
    ...cordoned,
    gang(6),
    ...members(6),
  ]);
  assert.ok(found.fixes.some(({ summary }) => summary === "Uncordon b, and uncordon c"));
});

test("a gang with too few members, or a gated one, says which it waits for", async () => {
  const { "default/w-0": few } = await diagnosed([...RACKS, gang(4), ...members(2)]);
  assert.deepEqual([few.status, kindsOf(few)], ["gated", ["add-members", "lower-min-count"]]);
  assert.match(few.summary, /needs 4 pods, and only 2 exist/);

  const held = member("late", { schedulingGates: [{ name: "example.com/quota" }] });
  const { "default/w-0": found } = await diagnosed([...RACKS, gang(3), ...members(2), held]);
  assert.match(found.summary, /cannot start without late, which is gated/);
  assert.deepEqual(kindsOf(found), ["remove-gate"]);
});

test("a PodGroup is missing only if the dump has others", async () => {
  const pods = members(2, { group: "trian" });
  const { "default/w-0": typo } = await diagnosed([...RACKS, gang(2), ...pods]);
  assert.match(typo.summary, /"trian", which does not exist.*train/);
  assert.deepEqual(kindsOf(typo), ["correct-label", "create-pod-group"]);
  // A kubectl from before 1.36 refuses a strategic patch of this field.
  assert.match(typo.fixes[0].commands[0], /--type merge -p '\{"spec":\{"schedulingGroup"/);

  const { "default/w-0": unseen } = await diagnosed([...RACKS, ...pods]);
  assert.equal(unseen.status, "unjudged");
  assert.match(unseen.gaps[0].command, /kubectl get podgroups/);
});

test("a gang that preempts waits for all of its victims", async () => {
  const low = ["a", "b"].map((nodeName) => member(`low-${nodeName}`, { gpus: 2, nodeName }));
  for (const { spec } of low) delete spec.schedulingGroup;
  const group = gang(2, { priority: 100, disruptionMode: "Pod" });
  const cluster = [rackNode("a"), rackNode("b"), ...low, group];
  const { "default/w-0": found } = await diagnosed([
    ...cluster,
    ...members(2, { gpus: 2, priority: 100 }),
  ]);
  assert.deepEqual([found.status, kindsOf(found)], ["nominated", ["wait"]]);
  assert.match(found.summary, /wait for default\/low-a and default\/low-b/);
});

test("the picture and the hand-over show the gang's problem", async () => {
  const dump = dumped([...RACKS, gang(8, IN_ONE_RACK), ...members(8)]);
  const pod = "default/w-0";
  const illustrate = (subject, suppose) => ask(dump, "illustrate", { pod: subject, suppose });
  const scene = await sceneOfDiagnosed(pod, await ask(dump, "diagnose", { pod }), illustrate);
  const picture = draw(scene, { width: 688 });
  assert.deepEqual(flawsOf(picture, 688), []);
  assert.match(read(picture, "domain rack=r1"), /1 gpu short only 5 of 8 fit$/);

  const { scenario } = await ask(dump, "handOver", { pod });
  assert.doesNotMatch(JSON.stringify(scenario), /"(train|rack|w-0)"/);
  const [group] = Object.values((await runScenario(scenario)).podGroups);
  assert.deepEqual([group.minCount, group.members, group.placed], [8, 8, 0]);
});
