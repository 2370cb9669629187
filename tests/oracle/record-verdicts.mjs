// Asks each real release which configurations it starts with, and writes tests/recordings/verdicts.jsonl.
import { writeFileSync } from "node:fs";
import { SchedulerRefused } from "./real/control-plane.mjs";
import { Judge } from "./real/judge.mjs";
import { CONFIGURATIONS } from "./verdict-cases.mjs";

const RELEASES = ["1.34", "1.32"];
const judge = new Judge(1);

/** The scheduler's reason for refusing the configuration, or null. */
async function refusal(plane, config) {
  try {
    await (await plane.startScheduler({ config, flags: ["--secure-port=0", "-v=3"] })).stop();
    return null;
  } catch (error) {
    if (!(error instanceof SchedulerRefused)) throw error;
    return error.message;
  }
}

const lines = [];
for (const [name, scheduler] of Object.entries(CONFIGURATIONS)) {
  const answers = RELEASES.map(async (release) => [
    release,
    await judge.withPlane(release, (plane) => refusal(plane, scheduler)),
  ]);
  lines.push(
    JSON.stringify({ name, scheduler, refusals: Object.fromEntries(await Promise.all(answers)) }),
  );
}
writeFileSync(new URL("../recordings/verdicts.jsonl", import.meta.url), `${lines.join("\n")}\n`);
process.exit();
