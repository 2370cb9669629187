import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { publishable } from "../../web/src/apps/builder/publishable.ts";
import { snippetFor } from "../../web/src/apps/builder/snippets.ts";
import { isLessonText } from "../../web/src/input/lesson-text.ts";
import { readInput } from "../../web/src/input/read.ts";
import { LessonFile } from "../../web/src/model/lessons/lesson-file.ts";

const MANIFESTS = `
{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: CANARY}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, annotations: {token: CANARY}}
spec:
  containers:
    - {name: app, image: app, env: [{name: KEY, value: CANARY}], resources: {requests: {cpu: 3}}}
`;

test("a snippet has what scheduling reads, and names what it leaves out", () => {
  const { yaml, removed } = publishable(MANIFESTS);
  assert.doesNotMatch(yaml, /CANARY/);
  assert.deepEqual(removed.toSorted(), ["annotations", "env", "stringData"]);
  const [, pod] = readInput([{ content: yaml }]).scenario.cluster;
  assert.deepEqual(pod.spec.containers[0].resources, { requests: { cpu: 3 } });
});

test("the examples and lessons go into a snippet as they were written", () => {
  const files = ["examples", "examples/gallery", "examples/lessons"].flatMap((folder) =>
    readdirSync(fromRoot(folder))
      .filter((name) => name.endsWith(".yaml"))
      .map((name) => fromRoot(folder, name)),
  );
  assert.notEqual(files.length, 0);
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    assert.deepEqual(publishable(text), { yaml: text, removed: [] }, file);
  }
});

test("a lesson with a template's marks goes into a code block as the same lesson", () => {
  const name = readdirSync(fromRoot("examples/lessons")).find((file) => file.endsWith(".yaml"));
  const written = readFileSync(fromRoot("examples/lessons", name), "utf8");
  const text = written.replace(/^title: .*/m, 'title: "{{ a }}\t{% b %} {# c #}"');
  const [, block] = snippetFor("mkdocs", text, {}).split("\n");
  assert.doesNotMatch(block, /\{[{%#]|\t/);
  assert.ok(isLessonText(block));
  assert.deepEqual(new LessonFile(block).lesson, new LessonFile(text).lesson);
});
