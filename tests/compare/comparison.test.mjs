import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { compareSides } from "../../web/src/model/compare/compare-sides.ts";
import { compare, RefusedSide } from "../../web/src/model/compare/comparison.ts";
import { valueAt, wastedAttempts } from "../../web/src/model/compare/measures.ts";
import { choicesIn, presetsFor } from "../../web/src/model/compare/sides.ts";
import { narrate } from "../../web/src/model/narration/narrate.ts";
import { codeIn } from "../../web/src/model/store/consent.ts";
import { node, pod } from "../diagnosis/clusters.mjs";
import { newEngine } from "../support/engines.mjs";
import { act, example, played } from "../support/store.mjs";

async function compared(store, label) {
  const choices = await choicesIn(store);
  const { sides } = presetsFor(choices).find((preset) => preset.label === label);
  const { outcomes, difference, parting, end, names } = await compareSides(
    store.engine,
    choices,
    sides,
  );
  return {
    parting,
    end,
    outcomes,
    difference,
    names,
    said: difference?.lines.map((line) => line && narrate(line.record)),
    totals: (measure) => outcomes.map((outcome) => valueAt(outcome[measure])),
  };
}

test("without hints, each of four deletions costs each of three pods an attempt", async () => {
  const store = await played(example("wasted-attempts"));
  const { names, totals, difference, said, outcomes } = await compared(store, "Hints on and off");
  assert.deepEqual(names, ["Hints on", "Hints off"]);
  assert.deepEqual(
    [totals("attempts"), totals("wasted")],
    [
      [6, 18],
      [0, 12],
    ],
  );
  assert.deepEqual(totals("utilisation"), [3 / 8, 3 / 8]);
  // The wasted attempts also lengthen the last backoff past the end of its step.
  assert.deepEqual(
    totals("waiting").map((waited) => Math.round(waited / 1000)),
    [3 * 50, 3 * 51],
  );
  assert.equal(difference.step, 1);
  assert.deepEqual(
    difference.lines.map(({ record }) => record.answers[0].woken),
    [false, true],
  );
  for (const sentence of said) assert.match(sentence, /batch-1/);
  for (const { scenario, attempts } of outcomes) {
    const { trace } = await store.engine.request("report", { scenario, trace: true });
    assert.equal(attempts.length, trace.filter(({ type }) => type === "attempt").length);
  }
});

test("releases that only word a message differently do not differ", async () => {
  const { difference } = await compared(await played(example("wasted-attempts")), "Releases");
  assert.equal(difference, undefined);
});

test("the same attempt at another time is a difference", async () => {
  const { difference } = await compared(await played(example("backoff")), "Releases");
  const [older, newer] = difference.lines.map(({ record }) => record);
  assert.deepEqual([newer.type, older.type], ["attempt", "attempt"]);
  assert.ok(newer.time < older.time);
});

test("bin-packing doubles the utilisation of two half-used nodes", async () => {
  const object = (kind, name, rest) => ({ apiVersion: "v1", kind, metadata: { name }, ...rest });
  const status = { allocatable: { cpu: 4, memory: "4Gi", pods: 9 } };
  const containers = [
    { name: "c", image: "c", resources: { requests: { cpu: 1, memory: "1Gi" } } },
  ];
  const cluster = ["a", "b"].flatMap((name) => [
    object("Node", name, { status }),
    object("Pod", name, { spec: { containers } }),
  ]);
  const store = await played({ apiVersion: "schedscope/v1", kind: "Scenario", cluster });
  const { totals, difference } = await compared(store, "Profiles");
  assert.deepEqual(totals("utilisation"), [0.25, 0.5]);
  assert.equal(difference.lines[0].record.pod, "default/b");
});

test("branches part at the step that differs, or that one of them lacks", async () => {
  const store = await played(example("cordon"));
  await store.seek({ beat: store.run.endOfStep(0) });
  await act(store, "Delete train", { delete: { kind: "Pod", name: "train" } });
  const { names, said, difference } = await compared(store, "Branches");
  assert.deepEqual(
    [names, difference.step, said[1]],
    [["Original", "Delete train"], 1, "Delete train"],
  );

  const shorter = await compare(store.engine, [{ ...store.scenario, steps: [] }, store.scenario]);
  assert.deepEqual(
    shorter.difference.lines.map((line) => line?.record.type),
    [undefined, "step"],
  );
});

test("a release that is written as a number is compared as itself", async () => {
  const store = await played({ ...example("cordon"), kubernetes: 1.32 });
  assert.deepEqual(store.run.release, { name: "1.32", source: "stated" });
  const choices = await choicesIn(store);
  const { sides } = presetsFor(choices).find(({ label }) => label === "Profiles");
  assert.deepEqual(
    sides.map(({ release }) => choices.releases[release].release.name),
    ["1.32", "1.32"],
  );
});

test("an event in mid-attempt has the same effect with hints and without", async () => {
  const { difference } = await compared(await played(example("in-flight")), "Hints on and off");
  assert.equal(difference, undefined);
});

test("no example marks as a difference what both runs do at the same time [slow]", async () => {
  const refused = [];
  const names = readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"));
  for (const name of names.map((file) => file.replace(".yaml", ""))) {
    const scenario = example(name);
    // Code needs consent.
    if (codeIn(scenario).length > 0) continue;
    const store = await played(scenario);
    await store.seek({ beat: store.run.lastBeat - 2 });
    await act(store, "Nothing", {});
    for (const label of ["Branches", "Hints on and off", "Releases", "Profiles"]) {
      if (label === "Branches" && store.state.branches.length === 1) continue;
      const { difference, outcomes } = await compared(store, label).catch((error) => {
        if (!(error instanceof RefusedSide)) throw error;
        refused.push(`${name}: ${label}`);
        return {};
      });
      for (const [side, line] of difference?.lines.entries() ?? []) {
        const isShared = outcomes[1 - side].story.flat().some(({ key }) => key === line?.key);
        assert.ok(line?.record.type !== "attempt" || !isShared, `${scenario.title}: ${label}`);
      }
    }
  }
  // The oldest release has no pod groups.
  assert.deepEqual(refused, ["pod-groups: Hints on and off", "pod-groups: Releases"]);
});

test("a retry that finds victims is not wasted", () => {
  const attempt = (pod) => ({ type: "attempt", pod, attempt: 2 });
  const records = [attempt("a"), attempt("b"), { type: "preempt", pod: "a" }];
  assert.deepEqual([...wastedAttempts({ beats: [{ records }] })], [records[1]]);
});

test("both sides are pictured alike: packed beside spread, and one pod in one colour", async () => {
  const pods = ["web", "db", "cache"].map((name) => pod(name, { cpu: "500m" }));
  const scenario = {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    cluster: [node("a"), node("b"), node("c"), ...pods],
  };
  const { end, parting } = await compared(await played(scenario), "Profiles");
  const nodesInUse = ({ scene }) => new Set(scene.view.pods.map(({ node }) => node)).size;
  assert.deepEqual(end.map(nodesInUse), [3, 1]);
  assert.deepEqual(
    parting.map(({ scene }) => scene.focus.pod.name),
    ["db", "db"],
  );

  const reversed = { ...scenario, cluster: scenario.cluster.toReversed() };
  const {
    end: [a, b],
  } = await compare(newEngine(), [scenario, reversed]);
  assert.equal(a.scene.story.hues.size, 3);
  assert.deepEqual([...a.scene.story.hues], [...b.scene.story.hues]);
});

async function betweenReleases(store, names, engine = store.engine) {
  const choices = await choicesIn(store);
  const side = (name) => ({
    branch: 0,
    profile: 0,
    release: choices.releases.findIndex(({ release }) => release.name === name),
  });
  return compareSides(engine, choices, names.map(side));
}

const GATED = {
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  kubernetes: "1.36",
  featureGates: { GenericWorkload: true },
  cluster: [node("a"), pod("web")],
};

test("a gate that a side cannot have is named once, and no other gate is", async () => {
  const store = await played(GATED);
  const { warnings } = await betweenReleases(store, ["1.36", "1.33"]);
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /1\.33 would not start with this setting of GenericWorkload/);
  const newest = await betweenReleases(store, ["1.36", "1.37"]);
  assert.match(newest.warnings.join("\n"), /^Kubernetes 1\.37 is read from source.*$/);
});

test("the upgrade's warnings are shown, and its failure does not cost the two runs", async () => {
  const store = await played(GATED);
  const withUpgrade = (upgrade) =>
    betweenReleases(store, ["1.36", "1.35"], {
      request: (op, takes) => (op === "upgrade" ? upgrade() : store.engine.request(op, takes)),
    });
  const warned = await withUpgrade(async () => ({ warnings: ["Only the upgrade knows this."] }));
  assert.deepEqual(warned.warnings, ["Only the upgrade knows this."]);
  const failed = await withUpgrade(() => Promise.reject(new Error("out of memory")));
  assert.equal(failed.outcomes[1].nodes.get("shop/web"), "a");
  assert.match(failed.warnings.join(), /could not be found: out of memory/);
});
