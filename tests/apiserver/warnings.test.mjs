// What could change a decision and is not modelled is named, once, and nothing else is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "schedscope";
import { container, deployment, node, object, pod, run, stored } from "./objects.mjs";

const namespace = (metadata) => object("v1", "Namespace", "default", { metadata });
const ENFORCE = "pod-security.kubernetes.io/enforce";

const NAMESPACE_MARKS = [
  ["annotations", "scheduler.alpha.kubernetes.io/node-selector", "pool=a"],
  ["annotations", "openshift.io/node-selector", "pool=a"],
  ["annotations", "scheduler.alpha.kubernetes.io/defaultTolerations", '[{"key":"a"}]'],
  ["annotations", "scheduler.alpha.kubernetes.io/tolerationsWhitelist", '[{"key":"a"}]'],
  ["annotations", "linkerd.io/inject", "enabled"],
  ["labels", "istio-injection", "enabled"],
  ["labels", ENFORCE, "restricted"],
];
for (const [map, key, value] of NAMESPACE_MARKS) {
  test(`a namespace's ${key} is named`, async () => {
    const marked = namespace({ [map]: { [key]: value } });
    const naming = ({ warnings }) => warnings.filter((line) => line.includes(key));
    assert.equal(naming(await run([node("a"), marked, deployment("a"), pod("b")])).length, 1);
    assert.equal(
      naming(await run([node("a"), pod("a")], [{ apply: [marked, pod("b")] }])).length,
      1,
    );
    assert.equal(naming(await explain([node("a"), marked, pod("b")].map(stored))).length, 1);
  });
}

const PROBE = { tcpSocket: { port: 80 } };
const POD_FIELDS = {
  readinessProbe: { containers: [container("1", { readinessProbe: PROBE })] },
  startupProbe: { containers: [container("1", { startupProbe: PROBE })] },
  livenessProbe: { containers: [container("1", { livenessProbe: PROBE })] },
  readinessGates: { readinessGates: [{ conditionType: "example.com/ready" }] },
  sysctls: { securityContext: { sysctls: [{ name: "net.core.somaxconn", value: "1" }] } },
  "spec.os": { os: { name: "windows" } },
};
for (const [field, spec] of Object.entries(POD_FIELDS)) {
  test(`${field} is named once for all replicas`, async () => {
    const web = deployment("web", spec, { replicas: 2 });
    for (const cluster of [web, stored(web)]) {
      const { warnings } = await run([node("a"), cluster]);
      assert.equal(warnings.length, 1);
      assert.ok(warnings[0].includes(field), warnings[0]);
    }
  });
}

test("a workload that waits in an add-on's queue is named", async () => {
  const web = deployment("web");
  web.metadata.labels = { "kueue.x-k8s.io/queue-name": "team" };
  assert.match((await run([node("a"), web])).warnings.join(), /queue-name: this is not modelled/);
});

test("an annotation that the kubelet would seem to read, and does not, is named", async () => {
  const warningsWith = async (name) => {
    const web = deployment("web");
    web.spec.template.metadata.annotations = { [`schedscope.dev/${name}`]: "1" };
    return (await run([node("a"), web])).warnings.join();
  };
  assert.match(await warningsWith("pid-use"), /Process IDs and inodes are not modelled/);
  assert.match(await warningsWith("ready-afer"), /no effect. Did you mean "ready-after"/);
  assert.equal(await warningsWith("team"), "");
});

test("nothing is named that cannot matter", async () => {
  const harmless = namespace({
    labels: { [ENFORCE]: "privileged", "pod-security.kubernetes.io/warn": "restricted" },
    annotations: { "openshift.io/node-selector": "", "linkerd.io/inject": "disabled" },
  });
  assert.deepEqual((await run([node("a"), harmless, pod("web")])).warnings, []);

  const running = {
    ...pod("web", { nodeName: "a", ...POD_FIELDS.readinessProbe }),
    status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
  };
  const dump = [node("a"), namespace({ labels: { [ENFORCE]: "restricted" } }), running];
  assert.deepEqual((await run(dump.map(stored))).warnings, []);
});

test("like pods all count in their warning", async () => {
  const pods = ["p1", "p2"].map((name) => stored(pod(name, { newerField: { name: "x" } })));
  assert.deepEqual((await run([node("a"), ...pods])).warnings, [
    "Pod default/p1 and others: spec.newerField: this field is not known, and is ignored",
  ]);
});
