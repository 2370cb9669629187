// `npm run oracle`: plays random scenarios on the real kube-scheduler and on the engine. See docs/fidelity.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runScenario } from "schedscope";
import { compare, verdict } from "./compare.mjs";
import { ALL_FAMILIES, generate } from "./generate/generate.mjs";
import { isAtLeast } from "./lanes.mjs";
import { cachedRun, Judge, serverKey } from "./real/judge.mjs";
import { lanesToPlay } from "./real/programs.mjs";
import { onLane, record, withoutRefused } from "./recording.mjs";
import { shrink } from "./shrink.mjs";

const ENDS = ["agrees", "other run", "tie", "timing", "unsettled", "unexplained", "failed"];
const RUNS_TO_RECORD = 3;
const LARGEST_BATCH = 8;

const { values: options } = parseArgs({
  options: {
    lanes: { type: "string" },
    families: { type: "string", default: Object.keys(ALL_FAMILIES).join(",") },
    seeds: { type: "string", default: "1-20" },
    jobs: { type: "string", default: "8" },
    out: { type: "string", default: join("build", "oracle") },
    cached: { type: "boolean", default: false },
    "play-only": { type: "boolean", default: false },
    "no-shrink": { type: "boolean", default: false },
    verbose: { type: "boolean", default: false },
  },
});

function fail(message) {
  console.error(message);
  process.exit(2);
}

function chosenFamilies() {
  const names = options.families.split(",");
  const unknown = names.find((name) => !Object.hasOwn(ALL_FAMILIES, name));
  if (unknown !== undefined)
    fail(`--families: "${unknown}" is not one of ${Object.keys(ALL_FAMILIES).join(", ")}`);
  return names;
}

function chosenLanes() {
  try {
    return lanesToPlay(options.lanes, (line) => leftOut.push(line));
  } catch (error) {
    return fail(error.message);
  }
}

function* cases() {
  const [, first, last = first] =
    /^(\d+)(?:-(\d+))?$/.exec(options.seeds) ??
    fail("--seeds takes a number or a range, such as 1-20");
  for (const lane of lanes) {
    for (let seed = Number(first); seed <= Number(last); seed++) {
      for (const family of chosenFamilies()) {
        if (!isAtLeast(lane, ALL_FAMILIES[family].since ?? lane)) continue;
        const scenario = generate(family, seed, lane);
        if (!options.cached || cachedRun(scenario, lane, 0))
          yield { name: `${family}-${seed}-${lane}`, lane, scenario };
      }
    }
  }
}

/** A worker plays a batch on one control plane, so that few are started. */
function* batches() {
  const all = [...cases()];
  const size = Math.min(LARGEST_BATCH, Math.ceil(all.length / Number(options.jobs)));
  const byServer = new Map();
  for (const each of all) {
    const key = serverKey(each.lane, each.scenario.featureGates);
    if (!byServer.has(key)) byServer.set(key, []);
    byServer.get(key).push(each);
  }
  for (const list of byServer.values()) while (list.length) yield list.splice(0, size);
}

async function judgeCase({ name, lane, scenario }) {
  const realRun = (index) =>
    options.cached ? cachedRun(scenario, lane, index) : judge.run(scenario, lane, index);
  const nothing = { steps: 0, decisions: 0 };
  const judged = options["play-only"]
    ? judge.run(scenario, lane).then(() => ({ ...nothing, end: "played" }))
    : verdict(runScenario, scenario, lane, realRun);
  const result = await judged.catch((error) => ({
    ...nothing,
    end: "failed",
    detail: error.message,
  }));
  const isBad = result.end === "unexplained" || result.end === "failed";
  if (isBad || options.verbose)
    console.log(
      `${name}: ${result.end}${result.detail ? ` at step ${result.steps + 1}: ${result.detail}` : ""}`,
    );
  if (result.end === "unexplained") {
    const prefix = { ...scenario, steps: scenario.steps.slice(0, result.steps + 1) };
    writeFileSync(join(options.out, `${name}.json`), JSON.stringify(onLane(prefix, lane), null, 1));
    if (!options.cached && !options["no-shrink"])
      await keepShrunk(name, lane, withoutRefused(prefix, (await realRun(0)).refused)).catch(
        (error) => console.log(`${name}: not shrunk: ${error.message}`),
      );
  }
  return { lane, ...result };
}

async function keepShrunk(name, lane, scenario) {
  const stillDiffers = async (candidate) => {
    if (!candidate.cluster.some(({ kind }) => kind === "Node")) return false;
    const run = await judge.run(candidate, lane);
    return (
      !Object.keys(run.refused).length &&
      (await compare(runScenario, candidate, lane, run)).end === "unexplained"
    );
  };
  if (!(await stillDiffers(scenario))) return;
  const { text, summary } = await record(
    judge,
    await shrink(scenario, stillDiffers),
    [lane],
    RUNS_TO_RECORD,
  );
  const file = join(options.out, `${name}.shrunk.json`);
  writeFileSync(file, text);
  console.log(`${name}: shrunk to ${file}: ${summary}`);
}

function tally(results) {
  const sum = (field) => results.reduce((total, result) => total + result[field], 0);
  const ends = ENDS.map((end) => [end, results.filter((result) => result.end === end).length]);
  return {
    scenarios: results.length,
    steps: sum("steps"),
    decisions: sum("decisions"),
    ...Object.fromEntries(ends),
  };
}

if (!/^[1-9]\d*$/.test(options.jobs)) fail("--jobs takes the number of control planes, such as 8");
const leftOut = [];
const lanes = chosenLanes();
const judge = new Judge(Number(options.jobs));
mkdirSync(options.out, { recursive: true });

const results = [];
const queue = batches();
const workers = Array.from({ length: Number(options.jobs) }, async () => {
  for (const batch of queue) {
    for (const next of batch) {
      results.push(await judgeCase(next));
      // Cached cases never wait, and would starve the real runs that are under way.
      await nextTurn();
    }
  }
});
await Promise.all(workers);
console.table(
  Object.fromEntries(
    lanes.map((lane) => [lane, tally(results.filter((result) => result.lane === lane))]),
  ),
);
for (const line of leftOut) console.log(line);
process.exit(
  results.length && results.every(({ end }) => end !== "unexplained" && end !== "failed") ? 0 : 1,
);
