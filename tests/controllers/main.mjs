// `npm run controllers -- [--runs N] [STORY...]` plays stories on a real control plane, and adds the
// results to their recordings until each has N runs. See docs/controllers.md.
import { parseArgs } from "node:util";
import { RealCluster, RELEASE } from "./real-cluster.mjs";
import { addRun, readRecording } from "./recording.mjs";
import { stories } from "./stories.mjs";

const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "1" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(stories);
const unknown = names.find((name) => !Object.hasOwn(stories, name));
if (unknown) refuse(`There is no story "${unknown}"; see tests/controllers/stories.`);
if (!/^[1-9]\d*$/.test(values.runs)) refuse("--runs takes a whole number, such as 3.");

const runsOf = (name) => readRecording(name, stories[name])?.outcomes.map(({ runs }) => runs) ?? [];
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

let cluster;
for (let round = 1; round <= Number(values.runs); round++) {
  for (const name of names.filter((name) => total(runsOf(name)) < round)) {
    if (!cluster) await (cluster = new RealCluster()).start();
    try {
      addRun(name, stories[name], RELEASE, await cluster.play(stories[name]));
      console.log(`${name}: runs for each outcome: ${runsOf(name).join(", ")}`);
    } catch (error) {
      console.error(`${name} could not be played: ${error.message}`);
      process.exitCode = 1;
    }
  }
}
await cluster?.stop();

const varying = names.filter((name) => runsOf(name).length > 1);
console.log(`Stories: ${names.length}. Real runs: ${total(names.flatMap(runsOf))}.`);
console.log(`The outcome varies in: ${varying.join(", ") || "none"}.`);
console.log("`npm test -- controllers` holds the engine to them.");

function refuse(message) {
  console.error(message);
  process.exit(2);
}
