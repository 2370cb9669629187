// Asks each real API server about the creates and updates in changes/, and writes
// tests/recordings/changes.jsonl. A case that is recorded already is asked again only with --all.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { changeCases } from "./change-cases.mjs";
import { LANES } from "./lanes.mjs";
import { isRefusal } from "./real/api.mjs";
import { ControlPlane } from "./real/control-plane.mjs";

const RECORDING = new URL("../recordings/changes.jsonl", import.meta.url);
// Admission reads these from a cache, which lags.
const READ_BY_ADMISSION = /^(PriorityClass|LimitRange|RuntimeClass|StorageClass|Namespace)$/;
const CACHE_LAG_MS = 150;

/** The reason for which the last step is refused, or null. */
async function refusal(api, { name, steps }) {
  const applied = new Set();
  let lags = false;
  try {
    for (const step of steps) {
      const { kind, metadata } = step.apply ?? step.patch;
      const key = `${kind}/${metadata?.name}`;
      try {
        if (step.patch) await api.patch(step.patch);
        else await (applied.has(key) ? api.replace(step.apply) : api.create(step.apply));
      } catch (error) {
        if (step === steps.at(-1) && isRefusal(error)) return error.message.replace(/^.*?: /, "");
        throw new Error(`${name}: ${error.message}`, { cause: error });
      }
      applied.add(key);
      lags ||= READ_BY_ADMISSION.test(kind);
      if (READ_BY_ADMISSION.test(kind) && step !== steps.at(-1)) await sleep(CACHE_LAG_MS);
    }
    return null;
  } finally {
    await api.wipe();
    if (lags) await sleep(CACHE_LAG_MS);
  }
}

const isFresh = process.argv.includes("--all") || !existsSync(RECORDING);
const lines = isFresh ? [] : readFileSync(RECORDING, "utf8").trim().split("\n");
const recorded = new Map(
  lines.map((line) => JSON.parse(line)).map((each) => [JSON.stringify(each.steps), each.refusals]),
);
const cases = [...changeCases()].map((each) => ({
  ...each,
  refusals: recorded.get(JSON.stringify(each.steps)) ?? {},
}));

for (const lane of ["1.34", "1.32"]) {
  // 1.32 serves no resource.k8s.io by default.
  const isServed = ({ steps }) => lane !== "1.32" || !/resource\.k8s/.test(JSON.stringify(steps));
  const open = cases.filter((each) => isServed(each) && !(lane in each.refusals));
  if (open.length === 0) continue;
  const plane = await ControlPlane.start(LANES[lane].release);
  for (const each of open) {
    try {
      each.refusals[lane] = await refusal(plane.api, each);
    } catch (error) {
      console.error(`${lane} gave no verdict on ${error.message}`);
      process.exitCode = 1;
    }
  }
  await plane.stop();
  writeFileSync(RECORDING, cases.map((each) => `${JSON.stringify(each)}\n`).join(""));
}
process.exit();
