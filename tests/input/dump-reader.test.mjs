// The quick reader of dumps keeps of a text what the careful one does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dump } from "js-yaml";
import { readLarge, readLargeFiltered } from "../../web/src/input/large/read-large.ts";
import { jsonWithoutManagedFields } from "../../web/src/input/large/managed-fields.ts";
import { ReplicaParser } from "../../web/src/input/large/replica-parser.ts";
import { filterInput } from "../../web/src/input/privacy/filter-input.ts";
import { readInput } from "../../web/src/input/read.ts";
import { clusterDump } from "../bench/dump.mjs";

const MODEL = `apiVersion: v1
kind: Pod
metadata:
  name: web
  uid: a1
spec:
  args:
  - first
  - - key: deep
  flow: {a: 1,
    b: two
    }
  folded: one
    two
  note: |
    inner: text
  port: 80 # comment
  "quoted": key
  empty:
`;
const VALUES = [
  ...["other", "yes", "0x1F", "1e3", "12345678901234567890", "null", "a: b", "a #b", "a:"],
  ...['"a\\tb"', "'it''s'", '"open', 'shut"', "a, c", "[a]", "|", "&x y", "*x", "- a", ""],
];

function carefully(content) {
  try {
    const { scenario, warnings } = readInput([{ content }]);
    return warnings.length === 0 ? scenario.cluster[0] : undefined;
  } catch {
    return undefined;
  }
}

test("a replica that differs in any value, in any place, is read as the parser reads it", () => {
  const lines = MODEL.split("\n");
  let compared = 0;
  for (let number = 3; number < lines.length; number++) {
    for (const value of VALUES) {
      const changed = lines.with(
        number,
        lines[number].replace(/(?<=: |- (?!.*:)|^ +(?=\w+$))[^:]*$/, value),
      );
      const parser = new ReplicaParser();
      assert.deepEqual(parser.parse(MODEL, []), carefully(MODEL));
      const quickly = parser.parse(changed.join("\n"), []);
      if (quickly === undefined) continue;
      assert.deepEqual(quickly, carefully(changed.join("\n")), changed[number]);
      compared++;
    }
  }
  assert.ok(compared > 150);
});

test("replicas share what does not differ, and lose only their own managedFields", () => {
  const managedFields = [{ manager: "kubelet" }];
  const metadata = { labels: { managedFields: "a" }, managedFields, name: "a", uid: "1" };
  const text = (name) =>
    dump(
      { kind: "Pod", metadata: { ...metadata, name }, spec: { metadata } },
      { seqNoIndent: true, noRefs: true },
    );
  const parser = new ReplicaParser();
  const [first, second] = ["a", "b"].map((name) => parser.parse(text(name), []));
  assert.deepEqual(second.metadata, { labels: metadata.labels, name: "b", uid: "1" });
  assert.deepEqual(second.spec, { metadata });
  assert.equal(second.spec, first.spec);
});

test("JSON loses its managedFields, and never a field that follows them", () => {
  const cut = (metadata) => {
    const text = JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata }, null, 4);
    return JSON.parse(jsonWithoutManagedFields(text)).metadata;
  };
  const [name, finalizers, managedFields] = ["a", ["b"], [{ list: [1] }]];
  assert.deepEqual(cut({ finalizers, managedFields, name }), { finalizers, name });
  for (const given of [managedFields, []])
    assert.deepEqual(cut({ managedFields: given, finalizers, name }).finalizers, finalizers);
});

const SIZE = { nodes: 10, pods: 130, pending: 10 };
const [YAML, JSON_TEXT] = ["yaml", "json"].map((format) => String(clusterDump(format, SIZE)));

for (const [spelling, content] of Object.entries({
  "kubectl's YAML": YAML,
  "YAML with CRLF": YAML.replaceAll("\n", "\r\n"),
  "kubectl's JSON": JSON_TEXT,
  "JSON with a brace out of line": JSON_TEXT.replace("\n        },", " },"),
  "JSON with an inner brace too far left": JSON_TEXT.replace("\n            },", "\n        },"),
})) {
  test(`a dump gives the same objects by both readers: ${spelling}`, () => {
    assert.ok(content.length > 1_000_000);
    const kept = ({ scenario }) =>
      JSON.stringify(scenario.cluster).replace(/ \d+\)|removed-\d+/g, "");
    assert.ok(
      kept(readLargeFiltered([{ content }])) === kept(filterInput(readLarge([{ content }]))),
    );
  });
}
