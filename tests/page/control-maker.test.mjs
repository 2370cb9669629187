// How the embed builder guesses a control, and writes it into an author's text.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  likelyRange,
  likelySwitch,
  ownersIn,
  typed,
  typesFor,
} from "../../web/src/apps/builder/bindable.ts";
import { withControls } from "../../web/src/apps/builder/with-controls.ts";
import { figureRefusal } from "../../web/src/input/controls/check.ts";
import { CLUSTER, CONTROLLED } from "../support/controls.mjs";
import { example, scenarioIn } from "../support/store.mjs";

test("a range holds the field's value, in round steps", () => {
  for (const [name, value, expected] of [
    ["cpu", 3, "0.5 9 0.5"],
    ["cpu", "250m", "50m 750m 50m"],
    ["memory", "16Gi", "1Gi 48Gi 1Gi"],
    ["maxSkew", 1, "1 5 1"],
    ["replicas", 0, "0 5 1"],
    ["weight", 100, "10 100 10"],
    ["wait", "90s", "10s 270s 10s"],
  ])
    assert.equal(Object.values(likelyRange({ name, value })).join(" "), expected);
});

test("every slider and switch that is offered fits its scenario", () => {
  let offered = 0;
  for (const name of ["cordon", "gallery/spread", "gallery/bin-packing", "gallery/rollout"]) {
    const scenario = example(name);
    for (const field of ownersIn(scenario).flatMap(({ fields }) => fields)) {
      const range = Object.entries(likelyRange(field)).map(([key, text]) => [
        key,
        typed(text, field),
      ]);
      const values = { slider: Object.fromEntries(range), switch: likelySwitch(field) };
      for (const type of typesFor(field).filter((one) => one in values)) {
        const controls = [{ label: "it", bind: field.bind, [type]: values[type] }];
        assert.equal(figureRefusal({ ...scenario, controls }), undefined, `${name}: ${field.path}`);
        offered++;
      }
    }
  }
  assert.ok(offered > 100);
});

test("controls are written into the text, which keeps its comments", () => {
  const { controls } = scenarioIn(CONTROLLED);
  const cordon = {
    label: "cordoned",
    bind: { kind: "Node", name: "small", path: "spec.unschedulable" },
    switch: { whenOn: true },
  };
  const node = "apiVersion: v1\nkind: Node\nmetadata: {name: small}";
  const inTheMiddle = CLUSTER.replace("cluster:", `${CONTROLLED.slice(CLUSTER.length)}cluster:`);
  for (const [text, wanted] of [
    [CLUSTER, controls],
    [CONTROLLED, [cordon]],
    [inTheMiddle, []],
    [node, [cordon]],
  ]) {
    const written = withControls(`# mine\n${text}`, wanted);
    assert.deepEqual(
      { controls: [], ...scenarioIn(written) },
      { ...scenarioIn(text), controls: wanted },
    );
    assert.ok(written.startsWith("# mine\n"));
  }
  const json = JSON.stringify(scenarioIn(CLUSTER));
  assert.deepEqual(scenarioIn(withControls(json, controls)), scenarioIn(CONTROLLED));
  assert.throws(() => withControls(node, controls), { code: "Control.NoObject" });
});
