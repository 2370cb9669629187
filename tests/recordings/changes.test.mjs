// Holds the engine to the creates and updates that each real API server accepts and refuses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { changeCases } from "../oracle/change-cases.mjs";
import { newEngine } from "../support/engines.mjs";

const recorded = readFileSync(new URL("changes.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// Where the engine is known to accept what is refused. docs/fidelity.md gives the reasons.
const DEPARTURES = [
  // A given status is kept.
  /^create Deployment status: \{replica/,
  /^patch Pod => status: \{(podIP|nominatedNodeName)/,
  // The reader removes what the rule needs.
  /container\.apparmor\.security/,
  /podCIDRs: \[10.1.0.0\/24, 10.2/,
  // As with `kubectl apply`, the pull policy stays.
  /^apply Pod .* image: "app:latest"/,
];

test("every case of the tables has a recorded verdict", () => {
  assert.deepEqual(
    recorded.filter(({ refusals }) => "1.34" in refusals).map(({ name }) => name),
    [...changeCases()].map(({ name }) => name),
  );
});

// One for all cases: starting an engine takes far longer than judging a case.
const engine = newEngine();

async function refusalOf(kubernetes, steps) {
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes, controllers: [] };
  const atOnce = steps.map((step) => ({ ...step, wait: "0s" }));
  let input;
  try {
    input = await readKeptFields([{ content: { ...scenario, steps: atOnce } }]);
    await engine.request("report", { scenario: input.scenario, trace: false });
    return null;
  } catch (error) {
    return (error.name === "RefusalError" ? input.place(error) : error).message;
  }
}

for (const table of new Set(recorded.map((each) => each.table))) {
  for (const release of ["1.34", "1.32"]) {
    const cases = recorded.filter((each) => each.table === table && release in each.refusals);
    if (cases.length === 0) continue;
    test(`${release} gives the real verdicts on ${table}, but for the known departures`, async () => {
      const differences = [];
      for (const { name, steps, refusals } of cases) {
        const ours = await refusalOf(release, steps);
        const real = refusals[release];
        const isRefused = real && !DEPARTURES.some((pattern) => pattern.test(name));
        if (isRefused ? !ours?.includes(`steps[${steps.length - 1}]`) : ours)
          differences.push(`${name}\n  real: ${real ?? "accepted"}\n  ours: ${ours ?? "accepted"}`);
      }
      assert.ok(differences.length === 0, differences.join("\n"));
    });
  }
}
