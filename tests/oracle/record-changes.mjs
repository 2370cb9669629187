// Asks each real API server about the creates and updates in changes/, and writes
// tests/recordings/changes.jsonl. A case that is recorded already is asked again only with --all.
import { setTimeout as sleep } from "node:timers/promises";
import { changeCases } from "./change-cases.mjs";
import { isAtLeast, LANES, RELEASE_LANES } from "./lanes.mjs";
import { isRefusal } from "./real/api.mjs";
import { ControlPlane } from "./real/control-plane.mjs";
import { addVerdict, withRecordedVerdicts, writeVerdicts } from "./verdict-file.mjs";

const RECORDING = new URL("../recordings/changes.jsonl", import.meta.url);
// Admission reads these from a cache, which lags.
const READ_BY_ADMISSION = /^(PriorityClass|LimitRange|RuntimeClass|StorageClass|Namespace|Node)$/;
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

const cases = withRecordedVerdicts(RECORDING, [...changeCases()]);
const gatesOf = ({ featureGates }) => JSON.stringify(featureGates);

// Before 1.34 no resource.k8s.io is served by default.
const isPlayedOn = (lane, { steps, lanes = RELEASE_LANES }) =>
  lanes.includes(lane) && (isAtLeast(lane, "1.34") || !/resource\.k8s/.test(JSON.stringify(steps)));

async function record(lane, alike) {
  const { featureGates } = alike[0];
  const plane = await ControlPlane.start(LANES[lane].release, { featureGates });
  for (const each of alike) {
    try {
      addVerdict(each, lane, await refusal(plane.api, each));
    } catch (error) {
      console.error(`${lane} gave no verdict on ${error.message}`);
      process.exitCode = 1;
    }
  }
  await plane.stop();
  writeVerdicts(RECORDING, cases);
}

for (const lane of RELEASE_LANES) {
  const open = cases.filter((each) => isPlayedOn(lane, each) && !(lane in each.refusals));
  for (const gates of new Set(open.map(gatesOf)))
    await record(
      lane,
      open.filter((each) => gatesOf(each) === gates),
    );
}
process.exit();
