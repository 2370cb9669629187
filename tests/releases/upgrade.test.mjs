import assert from "node:assert/strict";
import { test } from "node:test";
import { compareReleases, runScenario } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import { FAMILIES } from "../oracle/generate/families.mjs";
import { generate } from "../oracle/generate/generate.mjs";
import { example } from "../support/store.mjs";
import { node, pod, scenario } from "./objects.mjs";

/** Each difference as "kind pod causes", with what is true of it. */
async function differences(input, kubernetes, to) {
  const found = await compareReleases(input, { kubernetes, to });
  return found.differences.map(({ kind, pod = "", causes, matters, follows }) =>
    [
      kind,
      pod.replace("default/", ""),
      causes.join("+"),
      matters && "matters",
      follows && "follows",
    ]
      .filter(Boolean)
      .join(" "),
  );
}

const withoutLesser = (all) => all.filter((one) => one.includes("matters"));
const asksAsAWhole = (name, cpu, spec) => pod(name, { resources: { requests: { cpu } }, ...spec });

test("a pod's own difference is told from one that only follows from it", async () => {
  const cluster = [node("a"), asksAsAWhole("whole", 4), pod("next", { cpu: 2 })];
  assert.deepEqual(withoutLesser(await differences(cluster, "1.33", "1.34")), [
    "pending next PodLevelResources matters",
  ]);

  // On 1.34 the first does not fit, which leaves room for the second.
  const chain = [node("a"), asksAsAWhole("whole", 5, { cpu: 3 }), pod("next", { cpu: 2 })];
  const expected = [
    "pending whole PodLevelResources matters",
    "pending next PodLevelResources matters follows",
  ];
  assert.deepEqual(await differences(chain, "1.33", "1.34"), expected);
  assert.deepEqual(await differences(chain, "1.34", "1.33"), expected);

  const apart = [node("a"), asksAsAWhole("one", 5), asksAsAWhole("two", 5)];
  assert.deepEqual(await differences(apart, "1.33", "1.34"), [
    "pending one PodLevelResources matters",
    "pending two PodLevelResources matters",
  ]);
});

test("two changes that are needed together are both named", async () => {
  const sidecar = {
    name: "proxy",
    image: "proxy",
    restartPolicy: "Always",
    ports: [{ containerPort: 80, hostPort: 80 }],
  };
  const cluster = [
    node("a", { cpu: 4 }),
    node("b", { cpu: 16 }),
    pod("holder", { nodeName: "b", initContainers: [sidecar] }),
    asksAsAWhole("web", 6, { container: { ports: sidecar.ports } }),
  ];
  assert.deepEqual(await differences(cluster, "1.33", "1.34"), [
    "pending web PodLevelResources+SidecarHostPorts matters",
  ]);
});

test("victims, waits and refusals matter, and wording does not", async () => {
  const urgent = {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "urgent" },
    value: 9,
  };
  const crowded = [
    urgent,
    node("a"),
    pod("batch", { nodeName: "a" }),
    asksAsAWhole("web", 4, { priorityClassName: "urgent" }),
  ];
  assert.ok(
    (await differences(crowded, "1.33", "1.34")).includes("victims web PodLevelResources matters"),
  );

  const tainted = node("a", { spec: { taints: [{ key: "gpu", effect: "NoSchedule" }] } });
  assert.deepEqual(await differences([tainted, pod("web")], "1.33", "1.34"), [
    "message web DynamicResources+TaintMessageNamesTaint",
  ]);

  assert.ok(
    (await differences(example("backoff"), "1.32", "1.33")).some((one) =>
      /^wait .*PopFromBackoff/.test(one),
    ),
  );

  const terms = [{ matchExpressions: [{ key: "disk", operator: "In", values: ["not a label"] }] }];
  const affinity = {
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } },
  };
  const {
    differences: [refusal, ...others],
  } = await compareReleases([node("a"), pod("web", { affinity })], {
    kubernetes: "1.32",
    to: "1.36",
  });
  assert.deepEqual(
    [refusal.kind, refusal.causes, others],
    ["refusal", ["ServerChecksRequiredNodeValues"], []],
  );
  assert.match(refusal.after.message, /^Pod default\/web: /);
  assert.deepEqual(refusal.path.slice(0, 3), ["cluster", 1, "spec"]);
});

test("the target is the newest recorded release, and then the next", async () => {
  const cluster = [node("a"), pod("web")];
  const targetOf = async (kubernetes) => (await compareReleases(cluster, { kubernetes })).to.name;
  assert.deepEqual([await targetOf("1.32"), await targetOf("1.36")], ["1.36", "1.37"]);
  await assert.rejects(targetOf("1.37"), /^InputError: to: 1.37 is the newest/);
  assert.match((await compareReleases(cluster)).warnings.join(), /1.37 is read from source/);
  await assert.rejects(compareReleases([node("a"), pod("web", { cpu: "x" })]), /requests\.cpu/);
});

test("a gate that the other release has locked is named, and so is what it changes", async () => {
  const { warnings, changes } = await compareReleases(example("hints-off"), { to: "1.34" });
  assert.match(warnings.join(), /1.34 would not start with this setting of SchedulerQueueingHints/);
  assert.ok(changes.some(({ name, release }) => name === "QueueingHints" && release === "1.34"));
});

test("the command tells each difference under its kind, with the cause", () => {
  const input = JSON.stringify([node("a", { kubelet: "v1.33.4" }), asksAsAWhole("web", 5)]);
  const { status, stdout } = schedscope(["upgrade", "-", "--to", "1.34"], { input });
  assert.equal(status, 0);
  assert.match(stdout, /^From Kubernetes 1.33 to 1.34, 1 difference matters\./);
  assert.match(
    stdout,
    /default\/web stays Pending instead of going to a\.[^]*PodLevelResources, new in 1.34/,
  );
  assert.equal(
    JSON.parse(schedscope(["upgrade", "-", "--json"], { input }).stdout).to.name,
    "1.36",
  );
  assert.match(schedscope(["upgrade", "-", "--to", "2"], { input }).stderr, /^error: --to: /);
});

test("a tie is told from a node that a release prefers", async () => {
  const equal = [..."abcde"].map((name) => node(name));
  const replicas = [1, 2, 3, 4, 5, 6].map((number) => pod(`web-${number}`));
  const ties = (await differences([...equal, ...replicas], "1.34", "1.35")).filter(
    (one) => !one.startsWith("scores"),
  );
  assert.ok(ties.length > 1);
  for (const tie of ties) assert.match(tie, /^tie web-\d TiesGoByOrder( follows)?$/);

  // The pod would even out one node, and leave the other less uneven than that.
  const cluster = [
    node("a"),
    node("b"),
    pod("on-a", { nodeName: "a", cpu: "1", memory: "2Gi" }),
    pod("on-b", { nodeName: "b", cpu: "10m", memory: "4352Mi" }),
    pod("web", { cpu: "200m", memory: "1Mi" }),
  ];
  assert.deepEqual(await differences(cluster, "1.35", "1.36"), [
    "node web BalanceScoresTheChange matters",
  ]);
  assert.deepEqual(
    await differences(cluster.with(3, pod("on-b", { nodeName: "b", cpu: 3 })), "1.35", "1.36"),
    ["scores web BalanceScoresTheChange"],
  );
});

test("a pod that batching sends to a worse node does not only follow from an earlier one", async () => {
  const pluginConfig = [{ name: "PodTopologySpread", args: { defaultingType: "List" } }];
  // The better node of each pair comes after the ranking was made.
  const pair = (name, cpu) => [
    { apply: pod(`${name}-1`, { cpu }), wait: "10ms" },
    { apply: [node(`${name}-new`, { cpu: 19 }), pod(`${name}-2`, { cpu })] },
  ];
  const cordon = { kind: "Node", name: "web-new", merge: { spec: { unschedulable: true } } };
  const input = scenario({
    scheduler: { profiles: [{ pluginConfig }] },
    cluster: [10, 11, 12, 13].map((cpu) => node(`n${cpu}`, { cpu })),
    steps: [...pair("web", 10), { patch: cordon }, ...pair("db", 9.5)],
  });
  assert.deepEqual(withoutLesser(await differences(input, "1.34", "1.35")), [
    "node web-2 OpportunisticBatching matters",
    "node db-1 OpportunisticBatching matters follows",
    "node db-2 OpportunisticBatching matters",
  ]);
});

test("a message that differs only between a pod's first and last is found, once", async () => {
  const taint = (...taints) => ({
    patch: { kind: "Node", name: "a", merge: { spec: { taints } } },
    wait: "6m",
  });
  const input = scenario({
    cluster: [node("a"), pod("web", { nodeSelector: { disk: "ssd" } })],
    steps: [
      taint({ key: "one", effect: "NoSchedule" }),
      taint({ key: "two", effect: "NoSchedule" }),
      taint(),
    ],
  });
  const found = await differences(input, "1.33", "1.34");
  assert.deepEqual(
    found.filter((one) => one.includes("TaintMessage")),
    ["message web DynamicResources+TaintMessageNamesTaint"],
  );
});

test("a pod is listed exactly if two plain runs place it differently", async () => {
  let moved = 0;
  for (const [seed, family] of Object.keys(FAMILIES).entries()) {
    const input = generate(family, seed, "1.34");
    const to = seed % 2 ? "1.37" : "1.36";
    // Some generated scenarios hold mistakes.
    const found = await compareReleases(input, { kubernetes: "1.34", to }).catch(({ name }) =>
      assert.equal(name, "InputError"),
    );
    if (!found?.podsCompared) continue;
    const bindings = async (kubernetes) =>
      (await runScenario(input, { kubernetes })).trace
        .filter(({ stage }) => stage === "bound")
        .map(({ pod, node }) => `${pod} ${node}`);
    const [before, after] = [await bindings("1.34"), await bindings(to)];
    const differing = [...before, ...after].filter(
      (one) => before.includes(one) !== after.includes(one),
    );
    const listed = found.differences.filter(({ before, after }) => before.node !== after.node);
    assert.deepEqual(
      new Set(listed.map(({ pod }) => pod)),
      new Set(differing.map((one) => one.split(" ")[0])),
      family,
    );
    assert.ok(found.differences.every(({ causes }) => causes.length > 0));
    moved += listed.length;
  }
  assert.ok(moved > 0);
});
