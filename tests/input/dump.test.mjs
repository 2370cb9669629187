import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { LONGEST_ORDINARY } from "../../web/src/input/documents.ts";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { PRIVATE } from "../bench/dump-objects.mjs";
import { clusterDump } from "../bench/dump.mjs";
import { read } from "./reading.mjs";

// Both are long enough for the streaming reader.
const SIZE = { nodes: 10, pods: 120, pending: 10 };
const [JSON_DUMP, YAML_DUMP] = ["json", "yaml"].map((format) => clusterDump(format, SIZE));
const MANIFESTS = readFileSync(
  new URL("../sharing/fixtures/private.yaml", import.meta.url),
  "utf8",
);
const slim = async (content) => (await readKeptFields([{ content }])).scenario;
const kept = async (content) => JSON.stringify(await slim(content));

test("nothing private is kept, however it is given", async () => {
  const secret = { metadata: { name: "a" }, data: { password: PRIVATE } };
  for (const content of [
    JSON_DUMP,
    YAML_DUMP,
    JSON.parse(JSON_DUMP),
    MANIFESTS,
    { apiVersion: "v1", kind: "Event", metadata: { name: "a" }, message: PRIVATE },
    { steps: [{ apply: read(MANIFESTS).scenario.cluster }] },
    JSON.stringify({ apiVersion: "v1", items: Array(25_000).fill(secret), kind: "SecretList" }),
    {
      apiVersion: "example.com/v1",
      kind: "Release",
      metadata: { name: "a" },
      spec: { key: PRIVATE },
    },
  ])
    assert.doesNotMatch(await kept(content), /hush|aHVzaA/);
});

test("little of a dump is kept, and the same from JSON, YAML and objects", async () => {
  assert.ok(YAML_DUMP.length > LONGEST_ORDINARY);
  assert.ok((await kept(JSON_DUMP)).length < JSON_DUMP.length / 7);
  assert.deepEqual(await slim(YAML_DUMP), await slim(JSON_DUMP));
  assert.deepEqual(await slim(JSON.parse(JSON_DUMP)), await slim(JSON_DUMP));
});

test("what is dropped changes no decision and no name", async () => {
  for (const content of [YAML_DUMP, MANIFESTS]) {
    const whole = await runScenario(read(content).scenario);
    assert.ok(Object.values(whole.pods).some(({ node }) => node));
    assert.deepEqual(await runScenario(content), whole);
  }
});

test("a step can still update a placed pod", async () => {
  const { items } = JSON.parse(JSON_DUMP);
  const apply = items.find(({ spec }) => spec.nodeName);
  const scenario = JSON.stringify({ cluster: items, controllers: [], steps: [{ apply }] }, null, 4);
  const { pods } = await runScenario(scenario);
  assert.equal(pods[`team-0/${apply.metadata.name}`].node, apply.spec.nodeName);
});

test("a long step that applies the cluster's own manifests changes nothing in them", async () => {
  const env = [{ name: "A", value: "x".repeat(20_000) }];
  const pods = Array.from({ length: 60 }, (_, index) => ({
    ...{ apiVersion: "v1", kind: "Pod", metadata: { name: `web-${index}` } },
    spec: { containers: [{ name: "app", env }] },
  }));
  const { cluster, steps } = await slim(
    JSON.stringify({ cluster: pods, steps: [{ apply: pods }] }),
  );
  assert.deepEqual(steps[0].apply, cluster);
});

test("a stand-in that the input has is not given to another value", async () => {
  const pod = (value) => ({ kind: "Pod", spec: { containers: [{ env: [{ name: "A", value }] }] } });
  const pods = [pod("one"), pod("(removed 1)"), pod("one")];
  for (const content of [pods, pods.map((each) => JSON.stringify(each)).join("\n")]) {
    const values = (await slim(content)).cluster.map(({ spec }) => spec.containers[0].env[0].value);
    assert.equal(values[0], values[2]);
    assert.notEqual(values[0], values[1]);
  }
});

test("what an API server refuses is still refused", async () => {
  for (const annotations of [{ "no spaces": "x" }, { a: { b: PRIVATE } }, { a: 1 }]) {
    const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: "a", annotations } };
    await assert.rejects(runScenario(JSON.stringify(namespace)), /metadata\.annotations/);
  }
  const loop = { kind: "Pod" };
  loop.spec = loop;
  await assert.rejects(slim(loop), /contains itself/);
});
