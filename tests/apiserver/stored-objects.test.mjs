// An object that a cluster has stored is never a reason to refuse a dump.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain } from "schedscope";
import { changeCases } from "../oracle/change-cases.mjs";
import { container, deployment, node, object, pod, run, stored } from "./objects.mjs";

const NODE = stored(node("a"));
const BIG = stored(pod("big", { containers: [container("3")] }));
const NEWER_TOLERATION = { key: "sla", operator: "Near", value: "900", effect: "NoSchedule" };
const NEWER_TERM = {
  topologyKey: "kubernetes.io/hostname",
  labelSelector: { matchExpressions: [{ key: "app", operator: "Like", values: ["w"] }] },
};
const required = (rules) => ({ requiredDuringSchedulingIgnoredDuringExecution: rules });
const diagnosisOf = async (name, objects) => (await explain(objects)).pods[`default/${name}`];

test("a newer operator on a placed pod is named, and the waiting pod is diagnosed", async () => {
  const file = new URL("../cases/explain/newer-operator-on-a-placed-pod.yaml", import.meta.url);
  const { pods, warnings } = await explain(readFileSync(file, "utf8"), { kubernetes: "1.34" });
  assert.match(pods["default/web"].message, /1 Insufficient cpu/);
  assert.match(warnings.join("\n"), /Pod default\/old: spec\.tolerations\[0\].*"Gt"/);
});

test("what is left out is told with the cause, and without the remedy", async () => {
  const odd = stored(pod("odd", { preemptionPolicy: "Now; or never" }));
  const { warnings } = await explain([NODE, odd]);
  assert.match(warnings.join("\n"), /it is not understood \("Now; or never" is not supported\)$/m);
});

test("[slow] no object of the verdict tables refuses a dump once it has a uid", async () => {
  for (const { name, steps } of changeCases()) {
    if (!name.startsWith("create") || /\d(GB|mb)|lots/.test(name)) continue;
    const subject = stored(steps.at(-1).apply);
    const { pods } = await explain([subject, stored(node("other")), BIG]).catch((error) =>
      assert.fail(`${name}: ${error.message}`),
    );
    assert.ok(pods["default/big"], name);
  }
});

/** Copies of `value`, each with one of its fields replaced. */
function* withEachField(value, replace) {
  if (typeof value !== "object" || value === null) return;
  for (const [key, field] of Object.entries(value)) {
    if (key === "metadata" || key === "kind") continue;
    for (const other of [replace(field), ...withEachField(field, replace)])
      yield Array.isArray(value) ? value.with(key, other) : { ...value, [key]: other };
  }
}

test("[slow] nor does any value in any field of any kind, but for a quantity that none can be", async () => {
  const richest = new Map();
  for (const { steps } of changeCases()) {
    const { apply } = steps.findLast((step) => step.apply);
    if (JSON.stringify(apply).length > JSON.stringify(richest.get(apply.kind) ?? "").length)
      richest.set(apply.kind, apply);
  }
  const newer = (field) => (typeof field === "number" ? 2 ** 31 - 1 : "Newer/v9");
  for (const manifest of richest.values()) {
    for (const variant of withEachField(stored(manifest), newer)) {
      await run([variant, BIG], [], { controllers: [] }).then(
        ({ pods }) => assert.ok(pods["default/big"]),
        ({ message }) => assert.match(message, /is not a quantity/, JSON.stringify(variant)),
      );
    }
  }
});

test("a placed pod with a value that is not understood still takes its room", async () => {
  const extended = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`a.com/r${i}`, "1"]));
  const resources = { requests: { cpu: "2", ...extended }, limits: extended };
  const old = pod("old", {
    nodeName: "a",
    restartPolicy: "Sometimes",
    tolerations: [NEWER_TOLERATION],
    containers: [container("2", { resources })],
  });
  const { message } = await diagnosisOf("web", [NODE, stored(old), stored(pod("web"))]);
  assert.match(message, /1 Insufficient cpu/);
});

const TAINTED = stored(node("a", { taints: [{ key: "sla", value: "950", effect: "NoSchedule" }] }));
const CLAIM = object("v1", "PersistentVolumeClaim", "data", {
  spec: { accessModes: ["ReadWriteTwice"], resources: { requests: { storage: "1Gi" } } },
});
const UNJUDGED = {
  "its toleration": [TAINTED, pod("web", { tolerations: [NEWER_TOLERATION] })],
  "its affinity": [NODE, pod("web", { affinity: { podAffinity: required([NEWER_TERM]) } })],
  "its unknown field": [NODE, pod("web", { workloadRef: { name: "gang" } })],
  "its claim": [
    NODE,
    CLAIM,
    pod("web", { volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }] }),
  ],
  "its node's taint": [node("a", { taints: [{ key: "k", effect: "NoEntry" }] }), pod("web")],
  "another pod's anti-affinity": [
    NODE,
    pod("old", { nodeName: "a", affinity: { podAntiAffinity: required([NEWER_TERM]) } }),
    pod("web"),
  ],
};
for (const [cause, objects] of Object.entries(UNJUDGED)) {
  test(`a pod is not judged if ${cause} is not understood`, async () => {
    const { status, summary, fixes } = await diagnosisOf("web", objects.map(stored));
    assert.equal(status, "unjudged");
    assert.match(summary, /is not understood/);
    assert.deepEqual(fixes, []);
  });
}

test("a pod is judged if what is not understood cannot help it", async () => {
  for (const spec of [{ tolerations: [NEWER_TOLERATION] }, { newerField: { name: "gang" } }]) {
    const web = stored(pod("web", { containers: [container("3")], ...spec }));
    assert.match((await diagnosisOf("web", [NODE, web])).message, /1 Insufficient cpu/);
  }
});

test("a stored workload with newer fields still makes its pods", async () => {
  const web = deployment("web", { tolerations: [NEWER_TOLERATION], workloadRef: { name: "g" } });
  const { pods } = await run([NODE, stored(web)]);
  assert.deepEqual(
    Object.values(pods).map((each) => each.node),
    ["a"],
  );
});

test("a later copy of a stored object replaces the earlier one", async () => {
  const copies = [pod("web"), pod("web", { nodeName: "b", priority: 5 })].map(stored);
  const { pods } = await run([NODE, stored(node("b")), ...copies], [], { controllers: [] });
  assert.deepEqual(pods, { "default/web": { node: "b" } });
});

test("a change to a stored object may keep its faults, and add none", async () => {
  const web = stored(deployment("web", { workloadRef: { name: "g" } }));
  const patched = (spec) =>
    run([NODE, web], [{ patch: { kind: "Deployment", name: "web", merge: { spec } } }]);
  assert.equal(Object.keys((await patched({ replicas: 2 })).pods).length, 2);
  await assert.rejects(patched({ replica: 2 }), /unknown field "replica"/);
  await assert.rejects(patched({ strategy: { type: "Recreate" } }), /rollingUpdate/);
  await assert.rejects(patched({ template: { spec: { dnsPolicy: "Any" } } }), /dnsPolicy/);
  await assert.rejects(patched({ selector: { matchLabels: { a: "b" } } }), /immutable/);
});
