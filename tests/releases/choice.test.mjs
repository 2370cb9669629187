import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { withControls } from "../../web/src/apps/builder/with-controls.ts";
import { storableText } from "../../web/src/model/reading/yaml-draft.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { scenarioIn } from "../support/store.mjs";
import { node, pod, scenario } from "./objects.mjs";

const PLAIN = [node("a"), pod("web", { cpu: 9 })];
const dumpOn = (...kubelets) => [
  ...kubelets.map((kubelet, index) => node(`n${index}`, { kubelet })),
  pod("web", { cpu: 9 }),
];
const DUMP = dumpOn("v1.32.9", "v1.33.4-eks-1");
const UNCHECKED = /1\.37 is read from source and not yet checked against a real one/;
const command = (input, ...args) => schedscope([...args, "-"], { input: JSON.stringify(input) });

test("the first rule that applies chooses the release, in a run and in a diagnosis", async () => {
  const byKubelet = { name: "1.33", source: "kubelets", kubelet: "v1.33.4-eks-1" };
  const stated = scenario({ kubernetes: "1.35", cluster: DUMP });
  for (const [input, kubernetes, release] of [
    [stated, "1.32", { name: "1.32", source: "stated" }],
    [stated, "v1.33", { name: "1.33", source: "stated" }],
    [stated, "v1.33.4-eks-1", { name: "1.33", source: "stated" }],
    [stated, undefined, { name: "1.35", source: "stated" }],
    [DUMP, undefined, byKubelet],
    [scenario({ cluster: DUMP, steps: [{ wait: "1s" }] }), undefined, byKubelet],
    [scenario({ cluster: PLAIN }), undefined, { name: "1.34", source: "default" }],
    [{ cluster: PLAIN }, undefined, { name: "1.34", source: "default" }],
    [[scenario(), ...PLAIN], undefined, { name: "1.34", source: "default" }],
    [scenario({ steps: [{ apply: DUMP }] }), undefined, { name: "1.34", source: "default" }],
    [PLAIN, undefined, { name: "1.36", source: "default" }],
    [dumpOn("unknown"), undefined, { name: "1.36", source: "default" }],
  ]) {
    for (const ask of [runScenario, explain]) {
      const answer = await ask(input, { kubernetes });
      assert.deepEqual(
        [answer.release, answer.warnings.filter((one) => /kubelet is/.test(one))],
        [release, []],
      );
    }
  }
});

test("a kubelet that is not modelled gets the nearest release, with a warning", async () => {
  for (const [kubelet, name] of [
    ["v1.29.1", "1.32"],
    ["v1.41.0", "1.37"],
  ]) {
    for (const ask of [runScenario, explain]) {
      const { release, warnings } = await ask(dumpOn(kubelet));
      assert.equal(release.name, name);
      assert.equal(warnings.filter((warning) => warning.includes(kubelet)).length, 1);
    }
  }
});

test("a release that is not modelled is refused at the option that names it", async () => {
  await assert.rejects(runScenario(PLAIN, { kubernetes: "1.2" }), {
    name: "InputError",
    message: /^kubernetes: Kubernetes "1.2" is not modelled/,
  });
  for (const args of [
    ["run", "-"],
    ["check", "examples/lessons/requests.yaml"],
  ]) {
    const { status, stderr } = schedscope([...args, "--kubernetes", "1.2"], {
      input: JSON.stringify(PLAIN),
    });
    assert.equal(status, 2);
    assert.match(stderr, /^error: --kubernetes: Kubernetes "1.2" is not modelled/);
  }
});

test("every command says which release it used, and that 1.37 is unchecked [slow]", () => {
  for (const args of [
    ["run"],
    ["explain"],
    ["explain", "--drain", "a"],
    ["render"],
    ["render", "--format", "svg", "--bare"],
  ]) {
    const { stdout } = command(PLAIN, ...args, "--kubernetes", "1.37");
    assert.match(stdout.replace(/<[^>]*>|\\/g, "").replace(/\s+/g, " "), UNCHECKED, args.join(" "));
  }
  assert.match(command(DUMP, "run").stdout, /Kubernetes 1.33, since the newest kubelet is v1.33.4/);
});

const schedulerWith = (...flags) =>
  pod("kube-scheduler-n0", {
    metadata: { namespace: "kube-system", uid: "1", labels: { component: "kube-scheduler" } },
    container: { command: ["kube-scheduler", "--kubeconfig=/secret/path", ...flags] },
    nodeName: "n0",
  });

test("a dump's scheduler tells its gates, also to a hand-over, unless the scenario states them", async () => {
  const flag = "--feature-gates=SchedulerQueueingHints=false,Other=true";
  const cluster = [...dumpOn("v1.33.4"), schedulerWith(flag)];
  const told = { SchedulerQueueingHints: false };
  const { release, warnings } = await explain(cluster);
  assert.deepEqual(release.featureGates, told);
  assert.match(warnings.join(), /cannot be set in 1.33: Other\./);

  // A step that updates a pod makes the reader keep more of every pod.
  const steps = [
    { patch: { kind: "Pod", name: "web", merge: { metadata: { labels: { a: "b" } } } } },
  ];
  const replay = await runScenario({ kubernetes: "1.33", cluster, steps });
  assert.deepEqual(replay.release.featureGates, told);
  assert.doesNotMatch(JSON.stringify(replay), /secret/);

  const handOver = JSON.parse(command(cluster, "explain", "--hand-over", "default/web").stdout);
  assert.deepEqual([handOver.kubernetes, handOver.featureGates], ["1.33", told]);

  const featureGates = { SchedulerQueueingHints: true };
  assert.equal((await runScenario({ cluster, featureGates })).release.featureGates, undefined);
});

test("a scheduler's gates are read in every spelling that it takes", async () => {
  const gatesOf = async (...flags) =>
    (await explain([...dumpOn("v1.36.3"), schedulerWith(...flags)])).release.featureGates;
  const told = { GenericWorkload: true, SchedulerAsyncPreemption: false };
  for (const flags of [
    ["--feature-gates=GenericWorkload=True,SchedulerAsyncPreemption=FALSE"],
    ["--feature-gates", "GenericWorkload=1, kube:SchedulerAsyncPreemption=f"],
    ["--feature-gates=GenericWorkload=t", "--feature-gates", "SchedulerAsyncPreemption=0"],
  ]) {
    assert.deepEqual(await gatesOf(...flags), told);
  }
  assert.equal(await gatesOf("--other", "GenericWorkload=true"), undefined);
});

test("a field that the dump's own release has by default turns on no gate in an older one", async () => {
  const gatesOn135 = async (kubelet) => {
    const declaring = node("a", { kubelet, metadata: { name: "a", uid: "1" } });
    declaring.status.declaredFeatures = ["RestartAllContainersOnContainerExits"];
    return (await runScenario([declaring], { kubernetes: "1.35" })).release.featureGates;
  };
  assert.deepEqual(await gatesOn135("v1.35.2"), { NodeDeclaredFeatures: true });
  assert.equal(await gatesOn135("v1.36.3"), undefined);
});

test("a field that only a gate lets a cluster store shows that gate", async () => {
  const tolerations = [{ key: "sla", operator: "Gt", value: "9" }];
  const gatesOf = async (apiVersion, metadata) => {
    const object = { ...pod("db", { tolerations, metadata }), apiVersion };
    return (await runScenario([...dumpOn("v1.36.3"), object])).release.featureGates;
  };
  assert.deepEqual(await gatesOf("v1", { uid: "1" }), { TaintTolerationComparisonOperators: true });
  assert.equal(await gatesOf("example.com/v1", { uid: "1" }), undefined);
  await assert.rejects(gatesOf("v1", {}), /operator/);
});

test("plain manifests keep their release where they are rewritten", async () => {
  const configuration = {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "KubeSchedulerConfiguration",
  };
  const releaseOf = async (text) => (await runScenario(text)).release.name;
  for (const [input, release] of [
    [[...PLAIN, configuration], "1.36"],
    [scenario({ cluster: PLAIN }), "1.34"],
  ]) {
    const text = `# A comment is not stored.\n${JSON.stringify(input)}`;
    assert.equal(await releaseOf(storableText(text, scenarioIn(text))), release);
  }
  const control = {
    label: "Cordon",
    bind: { kind: "Node", name: "a", path: "spec.unschedulable" },
    switch: { whenOn: true },
  };
  const text = PLAIN.map((object) => JSON.stringify(object)).join("\n---\n");
  const written = withControls(text, [control], "1.36");
  assert.ok(written.startsWith(text));
  assert.deepEqual((await runScenario(written)).release, { name: "1.36", source: "stated" });
  assert.equal(
    JSON.parse(command(PLAIN, "explain", "--hand-over", "default/web").stdout).kubernetes,
    "1.36",
  );
});
