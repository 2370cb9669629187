// The forms that make objects, on the real engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { creationForm } from "../../web/src/model/actions/creation.ts";
import { Values } from "../../web/src/model/actions/form.ts";
import { resizePodForm } from "../../web/src/model/actions/pod-forms.ts";
import { storableText } from "../../web/src/model/reading/yaml-draft.ts";
import { act, played, scenarioIn } from "../support/store.mjs";

const empty = () => played({ apiVersion: "schedscope/v1", kind: "Scenario" });
const namesOf = async (store, kind) =>
  (await store.query("objects", { kind })).map(({ metadata }) => metadata.name);

/** It stays at the action's first moment, before anything has reacted. */
async function submit(store, what, typed) {
  const form = await creationForm(store, what);
  await store.act(form.action(new Values(form, typed)));
}

test("a workload without pods keeps its name, and is never replaced", async () => {
  const store = await empty();
  await submit(store, "Workload", { replicas: "0" });
  await submit(store, "Workload");
  await submit(store, "Workload");
  assert.deepEqual(await namesOf(store, "Deployment"), ["app-1", "app-2", "app-3"]);
  await assert.rejects(submit(store, "Workload", { name: "app-1" }), { field: "name" });
  await submit(store, "Workload", { name: "app-1", namespace: "other" });
});

test("a priority does not replace the class of its name", async () => {
  const store = await empty();
  const apiVersion = "scheduling.k8s.io/v1";
  const polite = { apiVersion, kind: "PriorityClass", value: 5, preemptionPolicy: "Never" };
  const apply = ["priority-5", "priority-6"].map((name) => ({ ...polite, metadata: { name } }));
  await act(store, "Classes", { apply });
  await submit(store, "Pod", { priority: "5" });
  const [pod] = await store.query("objects", { kind: "Pod" });
  assert.equal(pod.spec.preemptionPolicy, "Never");
  await assert.rejects(submit(store, "Pod", { priority: "6" }), { field: "priority" });
});

test("a pod that asks for Linux on amd64 runs on a node from the form, whatever their names", async () => {
  const store = await empty();
  const name = `${"a".repeat(62)}-${"b".repeat(7)}`;
  await submit(store, "Node", { name });
  await submit(store, "Pod", {
    name,
    nodeSelector: "kubernetes.io/os=linux, kubernetes.io/arch=amd64",
  });
  await store.seek({ beat: Infinity });
  const [{ spec }] = await store.query("objects", { kind: "Pod" });
  assert.deepEqual([spec.nodeName, Object.keys(spec.nodeSelector).length], [name, 2]);
});

test("a form's draft is what was changed, lists included", async () => {
  const form = await creationForm(await empty(), "Node");
  const values = new Values(form);
  assert.equal(values.typed, undefined);
  values.texts.cpu = "8";
  values.lists.taints.push({ key: "k", value: "", effect: "NoSchedule" });
  assert.deepEqual(Object.keys(values.typed), ["cpu", "taints"]);
  assert.deepEqual(new Values(form, values.typed), values);
});

test("a draft of YAML is stored as typed only if that holds nothing private", () => {
  const pod = (more) =>
    `apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: a, image: b${more}}]}\n`;
  const stored = (text) => storableText(text, scenarioIn(text));
  assert.equal(stored(pod("")), pod(""));
  for (const text of [
    pod(", env: [{name: KEY, value: CANARY}]"),
    `${pod("")}# CANARY`,
    `${pod("")}---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: CANARY}}`,
  ]) {
    assert.doesNotMatch(stored(text), /CANARY/);
    assert.equal(scenarioIn(stored(text)).cluster[0].metadata.name, "web");
  }
  const secret =
    "{apiVersion: v1, kind: Secret, metadata: {name: postgres-password}, stringData: {password: postgres}}";
  assert.doesNotMatch(stored(secret), /password: postgres/);
});

test("Resize opens with a request that is written as a bare number", () => {
  const containers = [{ name: "main", resources: { requests: { cpu: 3, memory: "2Gi" } } }];
  const { fields } = resizePodForm({ kind: "Pod", name: "idle" }, { spec: { containers } });
  assert.deepEqual(
    fields.map(({ value }) => value),
    ["3", "2Gi"],
  );
});
