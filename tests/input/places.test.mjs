import assert from "node:assert/strict";
import { test } from "node:test";
import { readInput } from "../../web/src/input/read.ts";
import { NODE, node, POD, pod, read } from "./reading.mjs";

/** Where a refusal of `path` is said to be, and the text that would be highlighted. */
function placeOf(text, ...path) {
  const { line, column, field, start, end } = read(text).place({ message: "no", path }).place;
  return [`${line}:${column}`, field, text.slice(start, end)];
}

const SPEC = `${POD}spec:\n  containers:\n  - name: app\n    limits: {example.com/gpu: "1GB"}\n`;
const CONTAINER = ["spec", "containers", 0];

test("a value is found in the second document of a stream", () => {
  assert.deepEqual(
    placeOf(`${NODE}---\n${SPEC}`, "cluster", 1, ...CONTAINER, "limits", "example.com/gpu"),
    ["13:14", 'spec.containers[0].limits["example.com/gpu"]', 'example.com/gpu: "1GB"'],
  );
});

test("a missing field is named, and placed at what should hold it", () => {
  assert.deepEqual(placeOf(SPEC, "cluster", 0, ...CONTAINER, "image"), [
    "7:5",
    "spec.containers[0].image",
    "name: app",
  ]);
  assert.deepEqual(placeOf(`# a pod\n${POD}`, "cluster", 0, "spec"), [
    "2:1",
    "spec",
    "apiVersion: v1",
  ]);
});

test("a merged value is placed where it is written", () => {
  const text = "a: &a\n  cpu: x\nb: {<<: *a}";
  assert.deepEqual(placeOf(text, "cluster", 0, "b", "cpu"), ["2:3", "b.cpu", "cpu: x"]);
});

test("marks, prompts, Windows line ends and respelt lines shift nothing", () => {
  const text = "\uFEFF$ cat a\r\n```\r\nkind: Pod\r\nargs: [\r\na, -, b]\r\nlast: 1\r\n```";
  assert.deepEqual(placeOf(text, "cluster", 0, "args", 2), ["5:7", "args[2]", "b]"]);
  assert.deepEqual(placeOf(text, "cluster", 0, "last"), ["6:1", "last", "last: 1"]);
});

test("an item of a JSON List is found", () => {
  const text = `${JSON.stringify(node)}\n${JSON.stringify({ kind: "List", items: [node, pod] }, null, 1)}`;
  assert.deepEqual(placeOf(text, "cluster", 2, "metadata", "name"), [
    "16:5",
    "items[1].metadata.name",
    '"name": "web"',
  ]);
});

test("each part of an input is traced to its own file", () => {
  const input = readInput([
    { name: "config.yaml", content: "kind: KubeSchedulerConfiguration\nprofiles: 1" },
    {
      name: "story.yaml",
      content: "cluster: [{kind: Node}]\nsteps:\n- wait: x\n- apply: {kind: List, items: [{a: 1}]}",
    },
    { name: "pod.yaml", content: POD },
  ]);
  const message = (...path) => input.place({ message: "no", path }).message;
  assert.equal(message("scheduler", "profiles"), "config.yaml:2:1: profiles: no");
  assert.equal(message("cluster", 0, "kind"), "story.yaml:1:12: cluster[0].kind: no");
  assert.equal(message("steps", 0, "wait"), "story.yaml:3:3: steps[0].wait: no");
  assert.equal(
    message("steps", 1, "apply", 0, "a"),
    "story.yaml:4:32: steps[1].apply.items[0].a: no",
  );
  assert.equal(message("cluster", 1, "metadata", "name"), "pod.yaml:4:3: metadata.name: no");
});

test("objects have a field and no line", () => {
  const error = read([node, pod]).place({ message: "no", path: ["cluster", 1, "spec"] });
  assert.equal(error.message, "[1].spec: no");
});

test("a quoted Helm value that the engine refuses is recognised", () => {
  const error = read('name: "{{ .Release.Name }}"').place({
    message: "no",
    path: ["cluster", 0, "name"],
  });
  assert.match(error.reason, /helm template/);
});

test("a pair that YAML reads as one key is shown as it should be written", () => {
  const reasonFor = (key) =>
    read(`labels: {${key}}`).place({ message: "no", path: ["cluster", 0, "labels", key] }).reason;
  assert.match(reasonFor("disk=ssd"), /write `disk: ssd`/);
  assert.match(reasonFor("example.com/disk:ssd"), /write `example.com\/disk: ssd`/);
  assert.equal(reasonFor("disk"), "no");
});
