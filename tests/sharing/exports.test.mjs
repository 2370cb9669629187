import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { digestOf } from "../../web/src/model/sharing/digest.ts";
import { manifestsFile, scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { linkTo } from "../../web/src/model/sharing/link-to.ts";
import { decodeLink, encodeLink } from "../../web/src/model/sharing/link.ts";
import { act, example, played, scenarioIn } from "../support/store.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const linkOf = (json) => `#share=1.${deflateSync(json).toString("base64url")}`;

test("a link and a scenario file replay move for move, generated names included", async () => {
  const store = await played(scenarioIn(fixture("private.yaml")));
  const merge = { spec: { replicas: 5 } };
  await act(store, "Scale", { patch: { kind: "Deployment", name: "web", merge } });
  const { branches, digest } = await decodeLink(await linkTo(store));
  const file = await scenarioFile(store);
  assert.match(file, /memory: 9007199254740993\n/);
  assert.deepEqual(
    [branches[0].place.beat, branches[0].scenario.kubernetes],
    [store.run.lastBeat, "1.36"],
  );
  for (const scenario of [branches[0].scenario, scenarioIn(file)]) {
    const { run } = await played(scenario);
    assert.deepEqual(run.beats, store.run.beats);
    assert.equal(digestOf(run), digest);
  }
});

test("a scenario file keeps strings that YAML could take for something else", async () => {
  const words = "yes N off ~ 1_000 0o17 017 0b1 1e3 .5 +1 1:20 2024-01-01 << = integer7".split(" ");
  const annotations = Object.fromEntries(words.map((word, at) => [`schedscope.dev/${at}`, word]));
  const labels = Object.fromEntries(words.filter((w) => /^\w+$/.test(w)).map((w) => [w, w]));
  const metadata = { name: "a", labels, annotations };
  const service = { apiVersion: "example.com/v1", kind: "Thing", metadata };
  const store = await played({ ...example("cordon"), cluster: [service], steps: [] });
  assert.deepEqual(scenarioIn(await scenarioFile(store)).cluster, [service]);
});

test("manifests are the objects that exist now, as written and patched", async () => {
  const store = await played(scenarioIn(fixture("private.yaml")));
  const merge = { spec: { replicas: 3 }, metadata: { annotations: null } };
  await act(store, "Scale", { patch: { kind: "Deployment", name: "web", merge } });
  const text = await manifestsFile(store);
  const [node, web, ...rest] = scenarioIn(text).cluster;
  assert.deepEqual(
    [node.kind, web.metadata.annotations, web.spec.replicas],
    ["Node", undefined, 3],
  );
  assert.deepEqual(rest, []);
  assert.match(text, /^# INCOMPLETE/m);

  await act(store, "Delete", { delete: { kind: "Deployment", name: "web" } });
  assert.doesNotMatch(await manifestsFile(store), /Deployment/);
  await store.seek({ beat: store.run.endOfStep(0) });
  assert.match(await manifestsFile(store), /replicas: 2/);
});

const POD = `
apiVersion: schedscope/v1
kind: Scenario
cluster:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high, namespace: shop}, value: 9}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, pods: 9}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
        - {name: app, image: app, resources: {requests: {cpu: 1}}}
        - {name: log, image: log}
steps:`;
const exported = async (steps) =>
  scenarioIn(await manifestsFile(await played(scenarioIn(POD + steps)))).cluster;

test("manifests hold all that was accepted, and nothing that was refused", async () => {
  const [high, node, web, other] = await exported(`
  - patch: {kind: Pod, name: web, merge: {metadata: {labels: {a: b}}, spec: {schedulerName: other}}}
    refused: true
  - patch: {kind: Node, name: a, merge: {metadata: {labels: {a: b}}, status: {allocatable: {cpu: lots}}}}
    refused: true
  - apply:
      - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: []}}
      - {apiVersion: v1, kind: Node, metadata: {name: b}}
    refused: true`);
  const written = scenarioIn(POD).cluster;
  assert.deepEqual([high, web], [written[0], written[2]]);
  assert.deepEqual(node, { ...written[1], metadata: { name: "a", labels: { a: "b" } } });
  assert.equal(other.metadata.name, "b");
});

test("a resized pod keeps its images and its other containers", async () => {
  const [, , { spec }] = await exported(`
  - patch: {kind: Pod, name: web, merge: {spec: {containers: [{name: app, resources: {requests: {cpu: "2"}}}]}}}`);
  assert.deepEqual(
    spec.containers.map(({ image, resources }) => [image, resources?.requests?.cpu]),
    [
      ["app", "2"],
      ["log", undefined],
    ],
  );
  assert.equal(spec.nodeName, undefined);
});

test("a link and a scenario file of version 1 still open, with the same result", async () => {
  const { branches, branch, digest } = await decodeLink(fixture("link-1.txt"));
  assert.equal(branches.length, 2);
  for (const scenario of [branches[branch].scenario, scenarioIn(fixture("scenario-1.yaml"))]) {
    assert.equal(digestOf((await played(scenario)).run), digest);
  }
});

test("a link that is cut, altered, newer or huge is refused with the reason", async () => {
  const good = fixture("link-1.txt").trim();
  const work = (scenario) =>
    `{"version":1,"branch":0,"beat":0,"digest":"","branches":[{"name":"","scenario":${scenario}}]}`;
  for (const [link, message] of [
    [good.slice(0, -20), /damaged or cut short/],
    [`${good.slice(0, 200)}AAAA${good.slice(204)}`, /damaged/],
    ["#share=", /damaged/],
    ["#share=1.%%%", /damaged/],
    [linkOf("null"), /damaged/],
    [linkOf(work("null")), /damaged/],
    [linkOf(work(`{"kind":"Scenario","cluster":${"[".repeat(9e4)}${"]".repeat(9e4)}}`)), /damaged/],
    [good.replace("=1.", "=4."), /newer schedscope/],
    [linkOf(" ".repeat(17e6)), /more than 16 MB/],
  ]) {
    await assert.rejects(decodeLink(link), { name: "Unreadable", message });
  }
  const wrapped = `${good.slice(0, 70)}%20${good.slice(70)}.`;
  assert.deepEqual(await decodeLink(wrapped), await decodeLink(good));
});

test("no link is made that could not be opened", async () => {
  for (const name of [" ".repeat(17e6), randomBytes(8e5).toString("hex")]) {
    await assert.rejects(encodeLink({ branches: [{ name }] }), /too large for a link/);
  }
});
