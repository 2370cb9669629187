// Events, conditions and the autoscaler's status are free text. Only their fixed parts are kept.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";

const kept = async (...objects) =>
  (await readKeptFields([{ content: JSON.stringify({ kind: "List", items: objects }) }])).scenario
    .cluster;
const stored = (apiVersion, kind, name, fields) => ({
  apiVersion,
  kind,
  metadata: { name, uid: name },
  ...fields,
});
const STATUS = `time: marker
nodeGroups:
- name: general
  health: {status: Healthy, cloudProviderTarget: 3, minSize: 1, maxSize: 3}
  scaleUp:
    status: Backoff
    backoffInfo: {errorCode: QUOTA_EXCEEDED, errorMessage: marker}`;

test("an event keeps the fixed part of a refusal, and none of a webhook's own words", async () => {
  const messages = {
    'Error creating: admission webhook "policy.example.com" denied the request: env is marker':
      'admission webhook "policy.example.com" denied the request',
    'Error creating: pods "a" is forbidden: exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2 marker':
      "exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2",
    'Error creating: Pod "a" is invalid: spec.containers[0].env[0].name: "marker"': "(removed)",
    "Readiness probe failed: marker": "(removed)",
  };
  for (const [message, left] of Object.entries(messages)) {
    const status = { conditions: [{ type: "ReplicaFailure", status: "True", message }] };
    const objects = await kept(
      stored("v1", "Event", "a", { message }),
      stored("events.k8s.io/v1", "Event", "b", { note: message }),
      stored("apps/v1", "ReplicaSet", "c", { status }),
    );
    const [event, newer, set] = objects;
    assert.deepEqual([event.message, newer.note], [left, left]);
    assert.equal(set.status.conditions[0].message, left);
    assert.deepEqual(await kept(...objects), objects, "a second reading changes nothing");
  }
});

test("only the autoscaler's ConfigMap keeps anything, and only its groups' figures", async () => {
  const data = { status: STATUS, marker: "marker" };
  const [own, other] = await kept(
    stored("v1", "ConfigMap", "cluster-autoscaler-status", { data }),
    stored("v1", "ConfigMap", "settings", { data: { status: STATUS } }),
  );
  assert.equal(
    own.data.status.replaceAll("\n", " "),
    "nodeGroups - name: general cloudProviderTarget: 3 minSize: 1 maxSize: 3 Backoff errorCode: QUOTA_EXCEEDED",
  );
  assert.deepEqual(await kept(own), [own]);
  assert.equal(other.data, "(removed)");
});

test("Karpenter's NodePool keeps its rules, and another maker's NodePool keeps nothing", async () => {
  const spec = { limits: { cpu: "8" }, template: { spec: { nodeClassRef: { name: "marker" } } } };
  const [own, other] = await kept(
    stored("karpenter.sh/v1", "NodePool", "a", { spec }),
    stored("hypershift.openshift.io/v1beta1", "NodePool", "b", { spec }),
  );
  assert.deepEqual(own.spec.limits, { cpu: "8" });
  assert.doesNotMatch(JSON.stringify(own), /marker/);
  assert.equal(other.spec, "(removed)");
});
