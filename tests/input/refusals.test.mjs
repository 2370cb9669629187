import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readInput } from "../../web/src/input/read.ts";
import { clusterOf, POD, pod, read, refusalOf } from "./reading.mjs";

const ITEMS = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: web\n";
const JSON_LIST = JSON.stringify({ apiVersion: "v1", items: [pod, pod], kind: "List" }, null, 4);

// What was given, what the message says, and the line that it names.
const CASES = {
  nothing: ["", /input is empty.*kubectl get/],
  "only comments": ["# nothing\n---\n", /input is empty/],
  "only a prompt": ["$ kubectl get pods -o yaml\n", /input is empty/],
  "a table": ["NAMESPACE   NAME   READY\ndefault     web    0/1\n", /table output.*-o json/, 1],
  "a table after its command": [
    "$ kubectl get nodes\nNAME   STATUS\na      Ready\n",
    /table output/,
    2,
  ],
  "describe's text": ["Name:       web\nNamespace:  default\n", /kubectl describe.*-o json/, 1],
  "a node's description": [
    "Name:   a\nRoles:  <none>\nLabels: a=b\n        c=d\n",
    /kubectl describe/,
    1,
  ],
  "kubectl's error": [
    "Error from server (Forbidden): pods is forbidden\n",
    /message from kubectl/,
    1,
  ],
  prose: ["why is my pod pending?", /not a Kubernetes object/, 1],
  "a dump cut between lines": [ITEMS, /cut off before its end/, 1],
  "a dump cut inside a key": [`${ITEMS}    names`, /cut off before its end/, 7],
  "a dump cut inside a string": [`${ITEMS}    uid: "12`, /cut off before its end/, 7],
  "a dump without its start": [
    "    name: web\n- kind: Pod\nkind: List\n",
    /cut off at its start/,
    1,
  ],
  "cut-off JSON": [JSON_LIST.slice(0, 130), /cut off before its end/, 7],
  "cut-off JSON on one line": ['{"items": [{},', /cut off before its end/, 1],
  "JSON without a comma": ['{\n"kind": "Pod"\n"spec": {}\n}', /comma/, 3],
  "a Helm value": [`${POD}  namespace: {{ .Release.Namespace }}\n`, /helm template/, 5],
  "a Helm condition": [`{{- if .Values.on }}\n${POD}{{- end }}\n`, /helm template/, 1],
  "a Helm include": [
    `${POD}  labels:\n    {{- include "x" . | nindent 4 }}\nspec: {}\n`,
    /helm template/,
    6,
  ],
  "a tab": [`${POD}\tnamespace: a\n`, /tab; YAML needs spaces/, 5],
  "no-break spaces": [`${POD}\u00A0\u00A0namespace: a\n`, /no-break spaces/, 5],
  "a no-break space after a key": ["apiVersion:\u00A0v1\nkind: Pod\n", /no-break spaces/, 1],
  "a comment in JSON": ['{\n  // the pod\n  "kind": "Pod"\n}', /comments of this kind/, 2],
  "a comment before JSON": ['// the pod\n{\n  "kind": "Pod"\n}', /comments of this kind/, 1],
  "a misspelt List": [`${ITEMS}kind: list\n`, /write "kind: List"/, 7],
  "a line out of line": [`${POD} namespace: a\n`, /does not line up/, 5],
  "a line that only indentation would make readable": [`${POD} web\n`, /does not line up/, 5],
  "a key without its colon": [`${POD}  namespace a\nspec: {}\n`, /lacks its colon/, 5],
  "a last key without its colon": [`${POD}spec`, /lacks its colon/, 5],
  "a comma too many": [`${POD}  finalizers: [a,, b]\n`, /no value before this comma/, 5],
  "a Windows path": [`${POD}  note: "C:\\data"\n`, /starts no escape/, 5],
  "an open quote": [`${POD}  note: "a\n`, /ends inside a bracket or quote/, 5],
  "a colon in a value": [`${POD}  note: a: b\n`, /in quotes/, 5],
  "an open bracket": [`${POD}  labels: {a: b\nspec:\n  priority: 1\n`, /not closed/, 5],
  "colour codes": [`${POD}  namespace: \x1b[32ma\n`, /control character/, 5],
  "an unknown alias": [`${POD}  labels: *common\n`, /alias .* needs a finished anchor/, 5],
  "an alias to itself": ["a: &a [*a]", /needs a finished anchor/, 1],
  "items that are no list": ["kind: List\nitems: {kind: Pod}", /items must be a list/, 2],
  "UTF-16 without a mark": [Buffer.from(POD, "utf16le"), /UTF-16.*save the file as UTF-8/, 1],
  "an archive": [gzipSync(POD), /compressed/, 1],
  undefined: [undefined, /not a Kubernetes object/],
  "a Promise": [Promise.resolve(POD), /await it/],
};

for (const [name, [content, reason, line]] of Object.entries(CASES)) {
  test(`refuses ${name}`, () => {
    const error = refusalOf(content);
    assert.match(error.reason, reason);
    assert.equal(error.place.line, line);
  });
}

test("braces in a string elsewhere do not make a syntax error a Helm template", () => {
  const error = refusalOf(
    "data: |\n  {{ .Labels.name }}\nkind: ConfigMap\nmetadata:\n  a: 1\n b: 2\n",
  );
  assert.match(error.reason, /does not line up/);
});

test("[slow] nesting stops at 100, however it is written", () => {
  const nested = (depth) => "[".repeat(depth - 1) + "]".repeat(depth - 1);
  const blocks = (depth) =>
    Array.from({ length: depth }, (_, level) => `${" ".repeat(level)}a:`).join("\n");
  for (const write of [(n) => `a: ${nested(n)}`, (n) => `{"a": ${nested(n)}}`, blocks]) {
    assert.equal(clusterOf(write(100)).length, 1);
    for (const depth of [101, 5000])
      assert.match(refusalOf(write(depth)).reason, /more than 100 deep/);
  }
  const chain = Array.from({ length: 120 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]`).join("\n");
  assert.match(refusalOf(`a0: &a0 1\n${chain}`).reason, /more than 100 deep/);
});

test("aliases may be many, but not expand without bound", () => {
  assert.equal(clusterOf(`a: &a {cpu: 1}\nb: [${"*a, ".repeat(20_000)}]`)[0].b.length, 20_000);
  const levels = Array.from(
    { length: 9 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`,
  );
  assert.match(
    refusalOf(`a0: &a0 x\n${levels.join("\n")}`).reason,
    /aliases expand to more than 50 MB/,
  );
});

test("refusals, warnings and places are in the catalogue that is given", () => {
  const catalogue = {
    "Place.InText": "L{line}C{column}",
    "Syntax.Tab": "TAB",
    "Yaml.KeyTwice": "2x",
  };
  const readWith = (content) => readInput([{ content }], catalogue);
  assert.throws(() => readWith("a:\n\tb: 1"), { message: "L2C1: TAB", reason: "TAB" });
  const { warnings, place } = readWith("spec: 1\nspec: 2");
  assert.deepEqual(warnings, ["L2C1: spec: 2x"]);
  assert.equal(place({ message: "no", path: ["cluster", 0, "spec"] }).message, "L2C1: spec: no");
});

test("warnings about one text are bounded", () => {
  const { warnings } = read("a: 1\n".repeat(1000));
  assert.equal(warnings.length, 21);
  assert.match(warnings.at(-1), /left out/);
});
