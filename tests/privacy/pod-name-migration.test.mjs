// Stored work names pods after whole templates, of which only a part is kept.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { digestOf } from "../../web/src/model/sharing/digest.ts";
import { decodeLink } from "../../web/src/model/sharing/link.ts";
import { played, scenarioIn } from "../support/store.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("work of format 1 that has more than is kept opens whole, with its pods' names", async () => {
  const { branches, branch, digest } = await decodeLink(fixture("link-1.txt"));
  const store = await played({ branches, branch });
  assert.equal(digestOf(store.run), digest);
  assert.doesNotMatch(JSON.stringify(store.state.branches), /marker/i);
  const again = await played({ branches: store.state.branches, branch });
  assert.equal(digestOf(again.run), digest);

  // Its steps name generated pods, and its `expect` lines the pods that are left.
  const file = fixture("scenario-1.yaml");
  const { expectations } = await runScenario(file);
  assert.deepEqual(
    expectations.map(({ message }) => message),
    [undefined],
  );
  await played(scenarioIn(file));
});

test("a template gains its hash only if the scenario names a pod after it, at any size", async () => {
  const seedsIn = async (content) => {
    const { scenario } = await readKeptFields([{ content }]);
    return JSON.stringify(scenario).match(/name-seed":"-?\d+/g);
  };
  const scenario = scenarioIn(fixture("scenario-1.yaml"));
  const seeds = await seedsIn(scenario);
  assert.ok(seeds.length > 0);
  assert.deepEqual(await seedsIn(JSON.stringify(scenario).replace("[", "[".padEnd(2e6))), seeds);
  assert.equal(await seedsIn({ cluster: scenario.cluster }), null);
});
