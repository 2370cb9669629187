import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";

const ZONE = "topology.kubernetes.io/zone";
const node = (name, zone, spec) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { [ZONE]: zone, rack: "1" } },
  spec,
  status: { allocatable: { cpu: 4, memory: "8Gi", pods: 110 } },
});
const deployment = (name, replicas, spec) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name, namespace: "shop" },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec },
  },
});
const app = {
  name: "app",
  image: "nginx:1.27",
  env: [{ name: "PASSWORD", value: "hunter2" }],
  resources: { requests: { cpu: "500m", memory: "1Gi" }, limits: { memory: "1Gi" } },
};
const CLUSTER = [
  node("a", "east"),
  node("b", "west", { taints: [{ key: "gpu", effect: "NoSchedule" }] }),
  deployment("web", 2, {
    serviceAccountName: "robot",
    tolerations: [{ key: "gpu", operator: "Exists", effect: "NoSchedule" }],
    containers: [app, { name: "log", image: "tail", resources: { requests: { cpu: 0.5 } } }],
  }),
  deployment("idle", 0, { containers: [app] }),
  { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" }, data: { a: "b" } },
  {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "dumped", uid: "1" },
    spec: { nodeName: "a", containers: [app] },
  },
];

const SPEC = "spec.template.spec";
const web = (path, wanted) => ({
  kind: "Deployment",
  name: "shop/web",
  fields: { [path]: wanted },
});
const play = (clusterExpect) =>
  runScenario(
    JSON.stringify({
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      cluster: CLUSTER,
      clusterExpect,
    }),
  );

test("true claims about any object's fields hold", async () => {
  const holding = [
    { kind: "ConfigMap", name: "settings" },
    { kind: "Deployment", name: "web", namespace: "shop" },
    { kind: "Deployment", name: "web", count: 0 },
    { kind: "Node", name: "b", fields: { [`metadata.labels["${ZONE}"]`]: ["north", "west"] } },
    { kind: "Node", fields: { "spec.unschedulable": false, "metadata.labels.rack": 1 } },
    { kind: "Node", count: 1, fields: { "spec.taints[key=gpu]": { exists: false } } },
    { kind: "Node", count: 1, fields: { "spec.taints": { not: { contains: { key: "gpu" } } } } },
    { kind: "Node", fields: { "metadata.labels": { contains: ZONE } } },
    { kind: "Deployment", name: "shop/idle", fields: { "status.readyReplicas": 0 } },
    { selector: { matchLabels: { app: "web" } }, bound: true, fields: { "spec.priority": 0 } },
    { pod: "dumped", fields: { "status.conditions[type=Ready].status": "True" } },
    web("status.readyReplicas", { min: 2, max: 2 }),
    web("spec.strategy.type", "RollingUpdate"),
    web("spec.selector.matchLabels", { equals: { app: "web" } }),
    web(`${SPEC}.restartPolicy`, "Always"),
    web(`${SPEC}.containers`, { length: { min: 2 } }),
    web(`${SPEC}.containers`, { contains: { resources: { requests: { memory: "1024Mi" } } } }),
    web(`${SPEC}.containers[*].resources.requests.cpu`, 0.5),
    web(`${SPEC}.containers[any].resources.limits.memory`, { max: "2G" }),
    web(`${SPEC}.containers[name=app].image`, { contains: "nginx" }),
    web(`${SPEC}.containers[0].env[0].value`, { exists: true }),
    web(`${SPEC}.containers[1].env`, { exists: false }),
  ];
  const { expectations } = await play(holding);
  assert.equal(expectations.length, holding.length);
  assert.deepEqual(
    expectations.filter(({ passed }) => !passed),
    [],
  );
});

test("a false claim says what the object has instead", async () => {
  const missed = [
    [
      web("spec.replicas", { min: 3 }),
      /^expected Deployment shop\/web with spec.replicas: at least 3, but shop\/web has spec.replicas: 2$/,
    ],
    [{ kind: "Deployment", name: "shop/wev" }, /no such object. Did you mean "web"/],
    [{ kind: "deployment", count: 0 }, /no such kind. Did you mean "Deployment"/],
    [{ kind: "Node", count: 3 }, /^expected 3 Node objects, but found 2$/],
    [{ kind: "Job" }, /^expected some Job, but there is no such object/],
    [
      { kind: "Node", fields: { "metadata.labels.rack": "1000m" } },
      /a has metadata.labels.rack: 1/,
    ],
    [web(`${SPEC}.containers[*].resources.limits.memory`, { max: "2G" }), /no \S+\[1\].resources/],
    [web(`${SPEC}.containers[name=ap].resources`, { exists: false }), /no \S+\[name=ap\]$/],
    [web(`${SPEC}.tolerations[0].tolerationSeconds`, { max: 60 }), /has no \S+Seconds$/],
    [web(`${SPEC}.tolerations`, { equals: [{ key: "gpu" }] }), /"operator":"Exists"/],
    [web(`${SPEC}.containers.image`, { not: "x" }), /a list in \S+containers; choose its items/],
    [web("spec.replicas.count", { exists: false }), /a single value in spec.replicas/],
    [web(`${SPEC}.serviceAccountName`, { not: "robot" }), /a private value/],
    [{ kind: "Pod", count: 0, fields: { "spec.serviceAccountName": "robot" } }, /a private value/],
    [{ pod: "dumped", fields: { "spec.containers[0].env": { exists: false } } }, /a private value/],
  ];
  const { expectations } = await play(missed.map(([claim]) => claim));
  for (const [index, [, message]] of missed.entries())
    assert.match(expectations[index].message ?? "it passed", message);
});

test("a claim that could not be trusted is refused, with its place", async () => {
  const refused = [
    [
      web("spec.replica", { exists: false }),
      /spec has no field "replica".*Did you mean "replicas"/,
    ],
    [web(`${SPEC}.tolerations`, { contains: { kye: "gpu" } }), /no field "kye"/],
    [web(`metadata.labels.${ZONE}`, "a"), /cannot be read from ".io\/zone"/],
    [web("metadata.labels.example.com", "a"), /example has no fields/],
    [web("spec.containers[", 1), /cannot be read/],
    [web("", 1), /cannot be read/],
    [web(`${SPEC}.containers[0].env[0].value`, { not: "hunter2" }), /value is private/],
    [web(`${SPEC}.containers[0].env[name=PASSWORD]`, { exists: false }), /name is private/],
    [web("metadata.annotations.owner", { exists: false }), /private field/],
    [{ kind: "ConfigMap", fields: { "data.a": "b" } }, /private field/],
    [web("spec.replicas", { mim: 2 }), /unknown field "mim".*min/],
    [web("spec.replicas", { min: 3, max: 2 }), /min is above max/],
    [web("spec.replicas", null), /exists: false/],
    [{ kind: "Node", phase: "Running" }, /only for pods/],
    [{ name: "web" }, /add the `kind`/],
    [{ kind: "Node", fields: {} }, /expects nothing/],
  ];
  for (const [claim, message] of refused) {
    await assert.rejects(play([claim]), (error) => {
      assert.match(error.message, message);
      assert.match(error.message, /clusterExpect\[0\]/);
      return true;
    });
  }
});
