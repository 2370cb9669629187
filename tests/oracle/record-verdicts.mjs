// Asks each real release which configurations and pods it accepts, and writes tests/recordings/verdicts.jsonl.
import { writeFileSync } from "node:fs";
import { isRefusal } from "./real/api.mjs";
import { SchedulerRefused } from "./real/control-plane.mjs";
import { Judge } from "./real/judge.mjs";
import { createAll } from "./real/play.mjs";
import { CLUSTERS, CONFIGURATIONS } from "./verdict-cases.mjs";

const RELEASES = ["1.34", "1.32"];
const judge = new Judge(RELEASES.length);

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

const cases = [
  ...Object.entries(CONFIGURATIONS).map(([name, scheduler]) => ({ name, scheduler })),
  ...Object.entries(CLUSTERS).map(([name, cluster]) => ({ name, cluster })),
];
const lines = [];
for (const each of cases) {
  const answers = RELEASES.map(async (release) => [
    release,
    await judge.withPlane(release, (plane) => refusal(plane, each)),
  ]);
  lines.push(JSON.stringify({ ...each, refusals: Object.fromEntries(await Promise.all(answers)) }));
}
writeFileSync(new URL("../recordings/verdicts.jsonl", import.meta.url), `${lines.join("\n")}\n`);
process.exit();
