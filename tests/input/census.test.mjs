// An input with too many objects is refused before most of it is parsed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readInput } from "../../web/src/input/read.ts";

const json = (kind, name) => `{"kind":"${kind}","metadata":{"name":"${name}"}}`;
const yaml = (kind, name) => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;
const many = (count, write) => Array.from({ length: count }, (_, index) => write(index));
const pods = (write) => many(500_001, (index) => write("Pod", `p${index}`));

/** The refusal, and how many objects were parsed before it. */
function refusalOf(content) {
  let parsed = 0;
  const filter = () => (value) => (parsed++, value);
  try {
    readInput([{ content }], { filter });
  } catch ({ reason, place }) {
    return { reason, place, parsed };
  }
  assert.fail("it was read");
}

for (const [name, field, write] of [
  ["a JSON List", "items[500000]", () => `{"kind":"List","items":[${pods(json)}]}`],
  [
    "a PodList",
    "items[500000]",
    () => `{"kind":"PodList","items":[${pods(json)}]}`.replaceAll('"kind":"Pod",', ""),
  ],
  ["a JSON stream", undefined, () => pods(json).join("\n")],
  ["a YAML stream", undefined, () => pods(yaml).join("---\n")],
  ["a scenario", "cluster[500000]", () => `cluster:\n- ${pods(json).join("\n- ")}`],
]) {
  test(`500,001 pods in ${name} are counted, and not parsed`, () => {
    const { reason, place, parsed } = refusalOf(write());
    assert.match(reason, /limit of 500000 objects of kind Pod/);
    assert.equal(place.field, field);
    assert.ok(parsed < 50_000, `${parsed} were parsed`);
  });
}

test("so are 1,000,001 objects of several kinds", () => {
  const objects = many(1_000_001, (index) => json(`Kind${index % 3}`, index));
  const { reason, parsed } = refusalOf(`[${objects}]`);
  assert.match(reason, /more than 1,000,000 objects/);
  assert.ok(parsed < 50_000, `${parsed} were parsed`);
});

test("the items of short lists count", () => {
  const list = `{"kind":"List","items":[${many(1000, () => "{}")}]}`;
  assert.match(refusalOf(list.repeat(1001)).reason, /more than 1,000,000 objects/);
});

test("exactly 1,000,000 objects are read, and a pod that is given twice or by a step is not one too many", () => {
  const most = pods(json).slice(1);
  const steps = [...many(499_998, () => "{}"), json("Pod", "later")];
  const content = `{"cluster":[${most},${most[0]}],"steps":[{"apply":[${steps}]}]}`;
  assert.equal(readInput([{ content }]).scenario.cluster.length, 500_001);
});
