// The expected values are those that kubectl 1.34 prints for `kubectl label --local -o json`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeRequest } from "../../web/src/engine/encode.ts";
import { clusterOf, read, refusalOf } from "./reading.mjs";

const valueOf = (yaml) => clusterOf(`v: ${yaml}\n`)[0].v;

function assertValues(cases) {
  for (const [yaml, value] of cases) assert.deepEqual(valueOf(yaml), value, yaml);
}

test("YAML 1.1's words are booleans and nulls, in their three spellings only", () => {
  for (const word of ["y", "yes", "Yes", "ON", "true"]) assert.equal(valueOf(word), true);
  for (const word of ["n", "No", "off", "FALSE"]) assert.equal(valueOf(word), false);
  for (const word of ["", "~", "null", "NULL"]) assert.equal(valueOf(word), null);
  assertValues([
    ["oN", "oN"],
    ["nUll", "nUll"],
    ['"yes"', "yes"],
  ]);
});

test("numbers are read in every base, with underscores and exponents", () => {
  assertValues([
    ["0755", 493],
    ["0o755", 493],
    ["08", 8],
    ["-0x1F", -31],
    ["0b101", 5],
    ["+12", 12],
  ]);
  assertValues([
    ["1_000", 1000],
    ["1e3", 1000],
    ["1.", 1],
    [".5", 0.5],
    ["+.5e1", 5],
    ["09.5", 9.5],
  ]);
});

test("dates, times and near-numbers stay text", () => {
  for (const text of [
    "1:30",
    "2024-01-02",
    "2024-01-02T10:00:00Z",
    "0x",
    "_1",
    "._5",
    "1e400",
    "1,000",
    "0.1.2",
  ]) {
    assert.equal(valueOf(text), text);
  }
});

test("tags convert, and unknown ones leave text", () => {
  assertValues([
    ["!!str 1", "1"],
    ["!!int '1'", 1],
    ["!!binary aGk=", "hi"],
    ["!other 1", "1"],
  ]);
  assert.match(refusalOf("v: !!int a").message, /not a !!int/);
});

test("keys are typed first, and then written as text", () => {
  assert.deepEqual(clusterOf("y: a\n1.50: b\n0x10: c"), [{ true: "a", 1.5: "b", 16: "c" }]);
  assert.match(refusalOf("null: a").message, /key cannot be empty or null/);
});

test("a key named __proto__ is an ordinary key", () => {
  const [object] = clusterOf("__proto__: {polluted: 1}");
  assert.equal(JSON.stringify(object), '{"__proto__":{"polluted":1}}');
  assert.equal(object.polluted, undefined);
});

const encoded = (scenario) => Buffer.concat(encodeRequest({ op: "report", scenario })).toString();

test("integers above 2^53 reach the engine exactly, from YAML and from JSON", () => {
  for (const text of ["v: 9007199254740993", '{"v": 9007199254740993}']) {
    const { scenario } = structuredClone({ scenario: read(text).scenario });
    assert.match(encoded(scenario), /"v":9007199254740993\}/);
  }
});

test("text that looks like a wrapped integer stays text", () => {
  const scenario = { note: '{"$integer":"1"}' };
  assert.deepEqual(JSON.parse(encoded(scenario)).scenario, scenario);
});

test("a long cluster reaches the engine whole and in order", () => {
  const cluster = Array.from({ length: 2001 }, (_, i) => ({ name: `é${i}` }));
  const scenario = { cluster, steps: [{ wait: "1s" }] };
  assert.deepEqual(JSON.parse(encoded(scenario)), { op: "report", scenario });
});

test("an integer beyond 64 bits is rounded with a warning, and infinity is refused", () => {
  assert.match(read("v: 99999999999999999999").warnings[0], /beyond 64 bits/);
  assert.match(refusalOf("v: .inf").message, /line 1, column 4: v: JSON has no \.inf/);
});

test("merge keys apply in order, and the first of a list wins", () => {
  const merged = (mapping) => read(`a: &a {x: 1}\nb: &b {x: 2, z: 2}\nv: ${mapping}`);
  assert.deepEqual(merged("{<<: [*a, *b]}").scenario.cluster[0].v, { x: 1, z: 2 });
  assert.deepEqual(merged("{'<<': 1}").scenario.cluster[0].v, { "<<": 1 });

  const overridden = merged("{<<: *a, x: 3}");
  assert.deepEqual([overridden.scenario.cluster[0].v, overridden.warnings], [{ x: 3 }, []]);

  const late = merged("{x: 3, <<: *a}");
  assert.deepEqual(late.scenario.cluster[0].v, { x: 1 });
  assert.match(late.warnings[0], /replaces a key above it/);
});

test("a key given twice keeps its last value, with a warning", () => {
  for (const text of ["spec:\n  a: 1\n  a: 2", '{"spec": {\n  "a": 1,\n  "a": 2}}']) {
    const { scenario, warnings } = read(text);
    assert.deepEqual(scenario.cluster, [{ spec: { a: 2 } }]);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /^line 3, column 3: spec\.a: this key is given twice/);
  }
});

test("what kubectl takes against the standard is taken too", () => {
  assertValues([
    ["[\n  a,\n]", ["a"]],
    ['{\n"a": 1\n}', { a: 1 }],
    ['"a\nb"', "a b"],
    ["[\n\ta,\n\tb]", ["a", "b"]],
    ["\t[a,\tb]", ["a", "b"]],
    ['"a\n-, b"', "a -, b"],
    ["[cat, -, -]", ["cat", "-", "-"]],
    ['"it\\\'s"', "it's"],
    ['"a"# comment', "a"],
  ]);
});
