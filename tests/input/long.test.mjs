// The streaming reader gives for a long text what the plain one gives for a short one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dump } from "js-yaml";
import { LONGEST_ORDINARY } from "../../web/src/input/documents.ts";
import { readLarge, readLargeFiltered } from "../../web/src/input/large/read-large.ts";
import { POD, refusalBy } from "./reading.mjs";

const read = (content) => readLarge([{ content }]);
const clusterOf = (content) => read(content).scenario.cluster;
const refusalOf = (...contents) => refusalBy(readLarge, contents);

const pods = Array.from({ length: 600 }, (_, index) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { annotations: { note: `é😀 "]}: #\\\n- ${"x".repeat(2000)}` }, name: `web-${index}` },
  spec: { containers: [{ args: [":80", "yes"], name: "app" }], priority: index },
}));
const list = { apiVersion: "v1", items: pods, kind: "List" };
const YAML = dump(list, { seqNoIndent: true });
const JSON_TEXT = JSON.stringify(list, null, 4);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

const SPELLINGS = {
  "kubectl's YAML": YAML,
  "kubectl's JSON": JSON_TEXT,
  "JSON on one line": JSON.stringify(list),
  "JSON whose braces are out of line": JSON_TEXT.replace("\n        },", " },"),
  "YAML in brackets, as -o kyaml prints": `---\n${JSON_TEXT.replace(/"(\w+)":/g, "$1:").replace(/\n {4}\]/, ",$&")}`,
  "indented items": dump(list),
  "a bare array": dump(pods),
  "a stream": pods.map((pod) => dump(pod)).join("---\n"),
  "JSON objects one after another": pods.map((pod) => JSON.stringify(pod)).join(""),
  "two long Lists": [pods.slice(0, 500), pods.slice(500)]
    .map((items) => JSON.stringify({ ...list, items }, null, 9))
    .join("\n"),
  "a scenario's cluster": dump({ kind: "Scenario", cluster: list }),
  "JSON items in a YAML list": pods.map((pod) => `- ${JSON.stringify(pod)}\n`).join(""),
  "JSON inside YAML": `kind: List\nitems: ${JSON.stringify(pods)}\n`,
  "comments between items": YAML.replace(/^- /gm, "# next\n\n- "),
  "a prompt and a fence": `$ kubectl get pods\n\`\`\`json\n${JSON_TEXT}\n\`\`\`\n$ `,
  "UTF-8 bytes": Buffer.from(`\uFEFF${YAML}`),
  "UTF-16 with Windows line ends": utf16(YAML.replaceAll("\n", "\r\n")),
  "big-endian UTF-16 JSON": utf16(JSON_TEXT.replaceAll("\n", "\r\n")).swap16(),
};

for (const [name, content] of Object.entries(SPELLINGS)) {
  test(`reads a long text: ${name}`, () => {
    assert.ok(content.length > LONGEST_ORDINARY);
    const { scenario, warnings } = read(content);
    assert.deepEqual([scenario.cluster, warnings], [pods, []]);
  });
}

test("an anchor reaches from one item to the next, and on to the steps", () => {
  const text = dump({ cluster: [...pods, pods[0]], steps: [{ apply: pods[0] }] });
  assert.match(text, /apply: \*/);
  const { cluster, steps } = read(text).scenario;
  assert.deepEqual([cluster.at(-1), steps[0].apply], [pods[0], pods[0]]);
});

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

for (const [format, text, written] of [
  ["YAML", YAML, "priority: 590"],
  ["JSON", JSON_TEXT, '"priority": 590'],
]) {
  test(`a field of a long ${format} List is found`, () => {
    const path = ["cluster", 590, "spec", "priority"];
    const { line, field, start, end } = read(Buffer.from(text)).place({
      message: "no",
      path,
    }).place;
    assert.deepEqual(
      [line, field, text.slice(start, end)],
      [lineOf(text, written), "items[590].spec.priority", written],
    );
  });

  test(`a long ${format} List keeps its warnings and its exact numbers`, () => {
    // The number sends this item to the YAML parser, which alone tells of a repeated key.
    const twice = `${written}${format === "JSON" ? "," : ""}\n    ${written}00000000000001`;
    const { scenario, warnings } = read(text.replace(written, twice));
    assert.deepEqual(scenario.cluster[590].spec.priority, { $integer: "59000000000000001" });
    assert.match(
      warnings.join(),
      new RegExp(`^line ${lineOf(text, written) + 1},.*items.590.*twice`),
    );
  });

  test(`[slow] a long ${format} List that is broken or cut off is told so`, () => {
    const broken = refusalOf(text.replace(written, `${written}: "`));
    assert.ok(Math.abs(broken.place.line - lineOf(text, written)) <= 1, broken.message);
    const from = text.indexOf(written);
    for (const cut of [from - 3000, from, from + 5, from + written.length + 1])
      assert.match(refusalOf(text.slice(0, cut)).reason, /cut off before its end/);
    assert.match(refusalOf(text.slice(4000)).reason, /cut off at its start/);
  });

  test(`progress through ${format} rises to the end`, () => {
    const shares = [];
    readLargeFiltered([{ content: text }], undefined, (share) => shares.push(share));
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.ok(shares.length > 500 && shares[0] < 0.01 && shares.at(-1) > 0.99);
  });
}

test("two long Lists joined without --- are both read", () => {
  const { scenario, warnings } = read(YAML + YAML);
  assert.deepEqual([scenario.cluster.length, warnings], [2 * pods.length, []]);
});

test("[slow] each limit is named", () => {
  assert.match(refusalOf(new Uint8Array(300e6), new Uint8Array(201e6)).reason, /500 MB/);
  const huge = "x".repeat(21e6);
  for (const text of [
    `${POD}data: ${huge}`,
    `{"data": "${huge}"}`,
    `${POD}data:\n${"- abc\n".repeat(4e6)}`,
  ])
    assert.match(refusalOf(text).reason, /larger than 20 MB/);
  assert.equal(clusterOf(POD + `#${"-".repeat(999)}\n`.repeat(21_000)).length, 1);
  const deep = "[".repeat(98) + "]".repeat(98);
  for (const text of [
    YAML.replace("priority: 7", `a: ${deep}`),
    JSON_TEXT.replace(": 7\n", `: ${deep}\n`),
  ])
    assert.match(refusalOf(text).reason, /more than 100 deep/);
});

test("a long mapping keeps its entries, its warnings and its places", () => {
  const data = Object.fromEntries(Array.from({ length: 70_000 }, (_, at) => [`key-${at}`, at]));
  const text = dump({ kind: "Table", data }) + "  key-7: 7\n";
  const { scenario, warnings, place } = read(text);
  assert.deepEqual(scenario.cluster, [{ kind: "Table", data }]);
  assert.match(warnings.join(), /^line 70003,.*data: this key is given twice/);
  const path = ["cluster", 0, "data", "key-40000"];
  assert.equal(place({ message: "no", path }).place.line, 40_003);
});

test("a short JSON file beside a long one still has its repeated key named", () => {
  const short = { name: "pod.json", content: '{"kind": "Pod", "spec": {}, "spec": {}}' };
  const { warnings } = readLarge([{ content: JSON_TEXT }, short]);
  assert.match(warnings.join(), /^pod.json:1:29: spec: this key is given twice/);
});

test("the fields around a long list are read, and found", () => {
  const text = dump({ seed: 7, cluster: pods, steps: [{ wait: "1s" }] }) + "seed: 8\n";
  const { scenario, warnings, place } = read(text);
  assert.deepEqual([scenario.seed, scenario.steps], [8, [{ wait: "1s" }]]);
  assert.match(warnings.join(), /seed: this key is given twice/);
  const lineAt = (...path) => place({ message: "no", path }).place.line;
  assert.equal(lineAt("seed"), lineOf(text, "seed: 8"));
  assert.equal(lineAt("steps", 0, "wait"), lineOf(text, "wait: 1s"));
});

test("[slow] too many objects are refused before the first is parsed", () => {
  const items = `items:\n- a: b: c\n${"- {}\n".repeat(1_000_000)}kind: List\n`;
  const documents = `a: b: c\n${"---\na: 1\n".repeat(1_000_000)}`;
  for (const text of [items, documents])
    assert.match(refusalOf(text).reason, /more than 1,000,000 objects/);
});

test("[slow] the items of short lists count toward the limit on objects", () => {
  const thousand = `{"kind":"List","items":[${Array(1000).fill("{}")}]}`;
  assert.match(refusalOf(`${thousand.repeat(1000)}{}`).reason, /more than 1,000,000 objects/);
});
