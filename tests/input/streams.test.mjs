import assert from "node:assert/strict";
import { test } from "node:test";
import { readInput } from "../../web/src/input/read.ts";
import { clusterOf, NODE, node, POD, pod, read, refusalOf } from "./reading.mjs";

const BOTH = `${NODE}---\n${POD}`;
const json = (value) => JSON.stringify(value, null, "\t");
const utf16 = (text) => Buffer.from(text, "utf16le");
const indented = (text) => text.replace(/^(?=.)/gm, "   ");

const SPELLINGS = {
  "a stream": BOTH,
  "Helm's output": `---\n# Source: empty.yaml\n---\n# Source: a.yaml\n${BOTH}---\n`,
  "directives and end marks": `%YAML 1.1\n---\n${NODE}...\n--- # the pod\n${POD}`,
  "Windows line ends": BOTH.replaceAll("\n", "\r\n"),
  "a byte-order mark": `\uFEFF${BOTH}`,
  "files with marks, joined": `\uFEFF${NODE}\uFEFF---\n\uFEFF${POD}`,
  "UTF-8 bytes": Buffer.from(`\uFEFF${BOTH}`),
  "an ArrayBuffer": new TextEncoder().encode(BOTH).buffer,
  "UTF-16 from PowerShell": utf16(`\uFEFF${BOTH.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": utf16(`\uFEFF${BOTH}`).swap16(),
  "a comment in Latin-1": Buffer.from(`# café\n${BOTH}`, "latin1"),
  "JSON objects one after another": `${json(node)}\n${JSON.stringify(pod)}`,
  "JSON with nothing between": JSON.stringify(node) + JSON.stringify(pod),
  "a JSON array": json([node, pod]),
  "JSON and YAML in one stream": `${json(node)}\n---\n${POD}`,
  "flow style that is not JSON": `{"apiVersion": v1, kind: 'Node', metadata: {name: a}}\n---\n${POD}`,
  "a List": json({ apiVersion: "v1", items: [node, pod], kind: "List" }),
  "a List in a List": json({ kind: "List", items: [node, { kind: "List", items: [pod] }] }),
  "typed lists": [
    { apiVersion: "v1", kind: "NodeList", items: [{ metadata: node.metadata }] },
    { apiVersion: "v1", kind: "PodList", items: [{ metadata: pod.metadata }] },
  ],
  "an array of objects": [node, pod],
  "shell prompts": `$ kubectl get node a -o yaml\n${NODE}me@box:~/app$ cat pod.yaml\n${POD}$ `,
  "other shells' prompts": `PS C:\\app> kubectl get no\n${NODE}[me@box app]$ k get po \\\n -o yaml\n${POD}❯`,
  "a bare command and its warning": `kubectl get all -o yaml\nWarning: v1 is old\n${BOTH}`,
  "a Markdown fence": `\`\`\`yaml\n${BOTH}\`\`\`\n`,
  "fences among prose": `Note: a node.\n\`\`\`\n${NODE}\`\`\`\nThen run:\n\`\`\`sh\nls\n\`\`\`\n~~~yaml\n${POD}~~~\nThanks!`,
  "only the closing fence": `${BOTH}\`\`\``,
  "a fence in a list item": `1. Apply:\n${indented(`\`\`\`yaml\n${NODE}\`\`\`\n\`\`\`yaml\n${POD}\`\`\`\n`)}`,
  "an indented paste": `${indented(NODE)}---\n${indented(POD)}`,
};

for (const [name, content] of Object.entries(SPELLINGS)) {
  test(`reads ${name}`, () => {
    const { scenario, warnings } = read(content);
    assert.deepEqual(scenario, {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      newestByDefault: true,
      cluster: [node, pod],
    });
    assert.deepEqual(warnings, []);
  });
}

test("fences, prompts and dashes inside a string stay in it", () => {
  const [{ data }] = clusterOf(
    "kind: ConfigMap\ndata: |\n  ```sh\n  $ kubectl get pods\n  ---\n  ```\n",
  );
  assert.equal(data, "```sh\n$ kubectl get pods\n---\n```\n");
});

test("so does a fence in a scenario that has no kind above it", () => {
  const { scenario } = read("description: |\n  ```\n  kind: Pod\n  ```\ncluster: []\n");
  assert.equal(scenario.description, "```\nkind: Pod\n```\n");
});

test("a kind that only ends in List is an object", () => {
  assert.deepEqual(clusterOf("kind: AllowList\nspec: {}"), [{ kind: "AllowList", spec: {} }]);
});

test("a scenario, plain objects and a configuration make one scenario", () => {
  const configuration = { kind: "KubeSchedulerConfiguration", podMaxBackoffSeconds: 3 };
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", seed: 7, cluster: [node] };
  const contents = [POD, json(scenario), json(configuration)];
  assert.deepEqual(readInput(contents.map((content) => ({ content }))).scenario, {
    ...scenario,
    cluster: [node, pod],
    scheduler: configuration,
  });
});

test("a scenario needs no header, and its Lists are opened", () => {
  const list = (item) => ({ kind: "List", items: [item] });
  const { scenario } = read({ cluster: [list(node)], steps: [{ apply: list(pod), wait: "1s" }] });
  assert.deepEqual(scenario, {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    cluster: [node],
    steps: [{ apply: [pod], wait: "1s" }],
  });
});

test("a second scenario or configuration is refused", () => {
  assert.match(refusalOf("kind: Scenario", "kind: Scenario").message, /second scenario/);
  const second = refusalOf(
    "kind: Scenario\nscheduler: {parallelism: 1}",
    "kind: KubeSchedulerConfiguration",
  );
  assert.match(second.message, /second scheduler configuration/);
});

test("one empty file among several is a warning", () => {
  const { warnings } = readInput([{ name: "empty.yaml", content: "" }, { content: POD }]);
  assert.deepEqual(warnings, ["empty.yaml: this holds no objects"]);
});

test("objects are passed on as they are: not copied, changed or looked into", () => {
  const opaque = Object.freeze({
    kind: "Pod",
    get spec() {
      return assert.fail("the reader looked inside");
    },
  });
  const apply = Object.freeze([opaque]);
  const { scenario } = read(
    Object.freeze({ kind: "Scenario", cluster: apply, steps: [{ apply }] }),
  );
  assert.equal(scenario.cluster[0], opaque);
  assert.equal(scenario.steps[0].apply, apply);
});

test("objects joined without --- are one object, and the warning says why", () => {
  assert.match(read(NODE + POD).warnings.join("\n"), /line 6.*put a line of --- between them/);
});

test("a cluster of one object, or one List, also takes the plain objects beside it", () => {
  for (const cluster of [node, { kind: "List", items: [node] }]) {
    assert.deepEqual(clusterOf([{ cluster }, pod]), [node, pod]);
  }
});
