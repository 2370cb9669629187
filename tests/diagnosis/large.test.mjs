// An abridged diagnosis: what it shares between pods, and what it leaves out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { Progress } from "../../web/src/apps/cli/progress.ts";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { newEngine } from "../support/engines.mjs";
import { HOSTNAME, node, object, ownedBy, pod, taint } from "./clusters.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const plain = (value) => JSON.parse(JSON.stringify(value));
const PENDING = 201;

const replicas = (app, more, count = PENDING) =>
  times(count, (index) =>
    pod(`${app}-${index}`, { metadata: ownedBy("ReplicaSet", app, { app }), ...more }),
  );

async function replay(cluster, { release }, { steps, pod: key, node: promised }, more) {
  const scenario = { kubernetes: release.name, ...more, cluster, controllers: [], steps };
  const { pods } = await runScenario(scenario, { trace: false });
  assert.equal(pods[key].node, promised);
  return pods;
}

test("a fix that adds a node for each pod has short steps, and counts the pods that it lets in", async () => {
  const term = { labelSelector: { matchLabels: { app: "cache" } }, topologyKey: HOSTNAME };
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  // Too many to restart with another rule, and their nodes have the names that new ones would get.
  const RUNNING = 21;
  const all = replicas("cache", { affinity }, RUNNING + PENDING);
  const nodes = times(RUNNING, (n) => node((all[n].spec.nodeName = `new-node-${n}`)));
  const cluster = plain([...nodes, ...all]);
  const diagnosis = await explain(cluster);
  for (const { fixes } of Object.values(diagnosis.pods))
    assert.ok(JSON.stringify(fixes[0].steps).length < 2000);
  const [fix] = diagnosis.pods[`shop/cache-${RUNNING + PENDING - 1}`].fixes;
  assert.equal(fix.steps[0].copies, PENDING);
  assert.deepEqual([fix.alsoPlaced.length, fix.moreAlsoPlaced], [20, PENDING - 21]);
  assert.match(fix.sideEffects.join(), new RegExp(`and ${PENDING - 4} more`));
  const pods = await replay(cluster, diagnosis, fix);
  assert.ok(Object.values(pods).every((each) => each.node));
});

test("like pods get the answers that each gets if it is the first to be asked about", async () => {
  const cluster = plain([
    node("roomy", { taints: [taint("team", "blue")] }),
    node("small", { cpu: "1" }),
    node("closed", { unschedulable: true, labels: { disk: "ssd" } }),
    ...replicas("web", { cpu: "1100m" }, 100),
    ...replicas("db", { cpu: "500m", nodeSelector: { disk: "sssd" } }, 101),
  ]);
  const diagnosis = await explain(cluster);
  const engine = newEngine();
  const { scenario } = readKeptFields([{ content: cluster }]);
  for (const key of ["shop/web-99", "shop/db-98"]) {
    await engine.request("openCase", { case: "alone", scenario });
    const found = diagnosis.pods[key];
    assert.deepEqual(found, await engine.request("diagnose", { case: "alone", pod: key }));
    assert.ok(found.abridged && found.fixes.length > 0);
    for (const fix of found.fixes) await replay(cluster, diagnosis, fix);
  }
});

test("groups that are left out are counted", async () => {
  const nodes = times(30, (n) => node(`node-${n}`, { taints: [taint("team", `team-${n}`)] }));
  const cluster = plain([...nodes, ...replicas("web", { cpu: "1m" })]);
  const { groups, moreGroups } = (await explain(cluster)).pods["shop/web-5"];
  assert.deepEqual([groups.length, moreGroups], [12, { count: 18, nodes: 18 }]);
});

test("steps that make hundreds of pods are given only for a pod that is asked about", async () => {
  const template = { metadata: { labels: { app: "web" } }, spec: pod("", { cpu: "2100m" }).spec };
  const spec = { replicas: 300, selector: { matchLabels: { app: "web" } }, template };
  const web = object("apps/v1", "Deployment", "web", { spec }, { uid: undefined });
  const cluster = plain([node("a"), web]);
  const [[key, found]] = Object.entries((await explain(cluster)).pods);
  assert.deepEqual([found.fixes, found.longFixes[0].steps], [[], undefined]);
  const whole = await explain(cluster, { pod: key });
  assert.equal(whole.pods[key].longFixes, undefined);
  await replay(cluster, whole, whole.pods[key].fixes[0]);
});

test("each of many gangs is told how many nodes let it start", async () => {
  const policy = { spec: { schedulingPolicy: { gang: { minCount: 2 } } } };
  const gang = (name) => [
    object("scheduling.k8s.io/v1alpha2", "PodGroup", name, policy, { namespace: "shop" }),
    ...replicas(name, { cpu: "2", schedulingGroup: { podGroupName: name } }, 2),
  ];
  const cluster = plain([
    node("a", { cpu: "1" }),
    ...times(9, (index) => gang(`train${index}`)).flat(),
    ...replicas("idle", { schedulerName: "other", schedulingGates: [{ name: "a.io/b" }] }),
  ]);
  const settings = {
    kubernetes: "1.36",
    featureGates: { GenericWorkload: true, GangScheduling: true },
  };
  const diagnosis = await explain({
    kind: "Scenario",
    apiVersion: "schedscope/v1",
    ...settings,
    cluster,
  });
  const { fixes } = diagnosis.pods["shop/train8-1"];
  assert.deepEqual(
    fixes.map(({ kinds }) => kinds),
    [["add-node"]],
  );
  await replay(cluster, diagnosis, fixes[0], settings);
});

test("a step's copies are numbered, and one that has no place for the number is refused", async () => {
  const play = (name, copies) =>
    runScenario({ cluster: [node("a")], steps: [{ apply: plain(pod(name)), copies }] });
  const { pods } = await play("web-{n}", 3);
  assert.deepEqual(Object.keys(pods), ["shop/web-1", "shop/web-2", "shop/web-3"]);
  await assert.rejects(play("web", 3), /steps\[0\]\.copies: .*needs \{n\} in its name/);
  await assert.rejects(play("web-{n}", 0), /steps\[0\]\.copies/);
});

test("a terminal sees the first findings of slow work, and a pipe sees nothing", (t) => {
  t.after(
    (
      (term) => () =>
        (process.env.TERM = term)
    )(process.env.TERM ?? ""),
  );
  process.env.TERM = "xterm";
  const written = (isTTY, pace) => {
    const texts = [];
    let now = 0;
    const progress = new Progress({ isTTY, write: (text) => texts.push(text) }, () => now);
    for (const done of [1, 2]) {
      now += pace;
      progress.diagnosed(`shop/web-${done}`, { summary: "No room.\x1b[2J" }, done, 9);
    }
    progress.erase();
    return texts;
  };
  const [, second, last] = written(true, 1000);
  assert.ok(second.includes("shop/web-1: No room.\\u001b[2J\nDiagnosed 2 of 9 Pending pods."));
  assert.equal(last, "\x1b[2A\r\x1b[J");
  assert.deepEqual([written(true, 1), written(false, 1000)], [[], []]);
});
