// Asks each real release which configurations and pods it accepts, and writes
// tests/recordings/verdicts.jsonl. A case that is recorded already is asked again only with --all.
import { RELEASE_LANES } from "./lanes.mjs";
import { isRefusal } from "./real/api.mjs";
import { SchedulerRefused } from "./real/control-plane.mjs";
import { Judge } from "./real/judge.mjs";
import { createAll } from "./real/play.mjs";
import { CLUSTERS, CONFIGURATIONS } from "./verdict-cases.mjs";
import { addVerdict, withRecordedVerdicts, writeVerdicts } from "./verdict-file.mjs";

const RECORDING = new URL("../recordings/verdicts.jsonl", import.meta.url);
const judge = new Judge(1);

/** The reason for which the configuration or cluster is refused, or null. */
async function refusal(plane, { scheduler, cluster = [] }) {
  try {
    await createAll(plane, cluster);
    if (scheduler)
      await (
        await plane.startScheduler({ config: scheduler, flags: ["--secure-port=0", "-v=3"] })
      ).stop();
    return null;
  } catch (error) {
    if (!(error instanceof SchedulerRefused || isRefusal(error))) throw error;
    return error.message;
  } finally {
    await plane.api.wipe();
  }
}

const cases = withRecordedVerdicts(RECORDING, [
  ...Object.entries(CONFIGURATIONS).map(([name, scheduler]) => ({ name, scheduler })),
  ...Object.entries(CLUSTERS).map(([name, cluster]) => ({ name, cluster })),
]);
for (const lane of RELEASE_LANES) {
  for (const each of cases.filter(({ refusals }) => !(lane in refusals)))
    addVerdict(each, lane, await judge.withPlane(lane, (plane) => refusal(plane, each)));
  writeVerdicts(RECORDING, cases);
}
process.exit();
