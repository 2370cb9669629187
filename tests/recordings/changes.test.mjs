// Holds the engine to the creates and updates that each real API server accepts and refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { changeCases } from "../oracle/change-cases.mjs";
import { RELEASE_LANES } from "../oracle/lanes.mjs";
import { isWorthReplaying, readVerdicts, refusalIn } from "../oracle/verdict-file.mjs";
import { newEngine } from "../support/engines.mjs";

const recorded = readVerdicts(new URL("changes.jsonl", import.meta.url));

// Where the engine is known to accept what is refused. docs/fidelity.md gives the reasons.
const DEPARTURES = [
  // A given status is kept.
  /^create Deployment status: \{replica/,
  /^patch Pod => status: \{podIP/,
  /^patch Pod => status: \{nominatedNodeName: Bad_Name.* in 1\.3[234]$/,
  // The reader removes what the rule needs.
  /container\.apparmor\.security/,
  /podCIDRs: \[10.1.0.0\/24, 10.2/,
  /nameservers: \[1.1.1.01\]/,
  // As with `kubectl apply`, the pull policy stays.
  /^apply Pod .* image: "app:latest"/,
];

// The server that plays 1.35 is that of 1.36, and no gate turns these off. By its source, 1.35 does as 1.34.
const NOT_EMULATED = /StorageClass => parameters: \{\}|initContainers: .*RestartContainer/;

test("every case of the tables has a recorded verdict", () => {
  assert.deepEqual(
    recorded.filter(({ refusals }) => Object.keys(refusals).length > 0).map(({ name }) => name),
    [...changeCases()].map(({ name }) => name),
  );
});

// One for all cases: starting an engine takes far longer than judging a case.
const engine = newEngine();

async function refusalOf(kubernetes, { steps, featureGates }) {
  const header = { apiVersion: "schedscope/v1", kind: "Scenario" };
  const scenario = { ...header, kubernetes, featureGates, controllers: [] };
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
  for (const release of RELEASE_LANES) {
    const cases = recorded.filter(
      (each) => each.table === table && isWorthReplaying(release, each),
    );
    if (cases.length === 0) continue;
    test(`${release} gives the real verdicts on ${table}, but for the known departures`, async () => {
      const differences = [];
      for (const each of cases) {
        const { name, steps } = each;
        const ours = await refusalOf(release, each);
        const real = refusalIn(
          release === "1.35" && NOT_EMULATED.test(name) ? "1.34" : release,
          each,
        );
        const isRefused =
          real && !DEPARTURES.some((pattern) => pattern.test(`${name} in ${release}`));
        if (isRefused ? !ours?.includes(`steps[${steps.length - 1}]`) : ours)
          differences.push(`${name}\n  real: ${real ?? "accepted"}\n  ours: ${ours ?? "accepted"}`);
      }
      assert.ok(differences.length === 0, differences.join("\n"));
    });
  }
}
