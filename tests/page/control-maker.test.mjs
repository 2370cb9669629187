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
import { factsOf, stillOptions } from "../../web/src/apps/builder/still.ts";
import { LocalTransport } from "../../web/src/engine/local-transport.ts";
import { withControls } from "../../web/src/apps/builder/with-controls.ts";
import { figureRefusal } from "../../web/src/input/controls/check.ts";
import { workingControls } from "../../web/src/input/controls/controls.ts";
import { CLUSTER, CONTROLLED } from "../support/controls.mjs";
import { newEngine } from "../support/engines.mjs";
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

test("comments among the controls are kept too", () => {
  const text = `# mine\n${CONTROLLED}# last\n`
    .replace("controls:\n", "$&# first\n")
    .replace("  - label: strategy", "\n# second\n  # third\n$&");
  const controls = scenarioIn(text).controls.slice(1);
  for (const given of [text, text.replaceAll("\n", "\r\n")]) {
    const written = withControls(given, controls);
    assert.deepEqual(scenarioIn(written).controls, controls);
    assert.equal(written.match(/(?<=# )\w+/g).join(" "), "mine first second third last");
  }
});

test("each offered field is its own object's, and holds nothing that is not kept", () => {
  const web = (metadata, priority) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "web", ...metadata },
    spec: { priority, initContainers: [{ name: "a", image: "a", args: ["secret"] }] },
  });
  const cluster = [web({ namespace: "prod" }, 1), web({}, 2)];
  const scenario = { cluster, steps: [{ apply: web({ namespace: "default" }, 3) }] };
  const offered = ownersIn(scenario).flatMap(({ fields }) => fields);
  for (const field of offered) {
    const controls = [{ label: "it", bind: field.bind, switch: likelySwitch(field) }];
    assert.equal(figureRefusal({ ...scenario, controls }), undefined, field.path);
  }
  const controls = offered
    .filter(({ name }) => name === "priority")
    .map(({ bind }) => ({ label: "it", bind, slider: { min: 1, max: 3 } }));
  const starts = workingControls({ ...scenario, controls }).map(({ position }) => position);
  assert.deepEqual(starts, [3, 2, 1]);
});

test("the still has the preview's step and queue, and panels do not hide a pinned queue", () => {
  const pinning = { figure: { layers: ["queue"] } };
  for (const [scenario, attributes, expected] of [
    [{}, {}, [0, undefined]],
    [{}, { step: "start", panels: "none" }, [0, false]],
    [{}, { step: "1", panels: "title queue" }, [1, true]],
    [{ steps: [{}, {}] }, { step: "end", panels: "none", layers: "queue" }, [2, undefined]],
    [pinning, { panels: "inspector" }, [0, undefined]],
    [pinning, { panels: "inspector", layers: "taints" }, [0, false]],
  ]) {
    const { step, queue } = stillOptions(scenario, attributes);
    assert.deepEqual([step, queue], expected);
  }
});

test("the builder learns a figure's story and release from one loading", async (t) => {
  const { mock } = t.mock.method(LocalTransport.prototype, "request", newEngine().request);
  for (const figure of [{}, { layers: ["resources"] }]) {
    mock.resetCalls();
    const facts = await factsOf({ apiVersion: "schedscope/v1", kind: "Scenario", figure });
    assert.deepEqual([facts.impliedRelease, facts.story.layers], ["1.34", figure.layers]);
    assert.equal(mock.calls.filter((call) => call.arguments[0] === "load").length, 1);
  }
});
