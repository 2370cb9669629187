import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as thisBuild from "schedscope";
import { scenarioOf } from "./timing.mjs";

const WARM_UP_ROUNDS = 2;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/**
 * The CPU time that the pods add to a run, here and in another built checkout or on another release.
 * A machine's speed drifts, so each round times both sides, and gives a ratio of its own.
 */
export async function timeAgainst(other, { nodes, pods, kubernetes }, roundCount) {
  const otherBuild = other.checkout
    ? await import(pathToFileURL(resolve(other.checkout, "dist/lib/node.js")).href)
    : thisBuild;
  const without = scenarioOf(nodes, []);
  const withPods = scenarioOf(nodes, [{ apply: pods }]);
  const added = async (side) => (await cpuTime(side, withPods)) - (await cpuTime(side, without));
  const turns = [
    ["ours", { build: thisBuild, kubernetes }],
    ["theirs", { build: otherBuild, kubernetes: other.kubernetes ?? kubernetes }],
  ];
  const rounds = [];
  for (let number = -WARM_UP_ROUNDS; number < roundCount; number++) {
    const round = {};
    // Neither side always goes first.
    for (const [name, side] of turns.reverse()) round[name] = await added(side);
    if (number >= 0) rounds.push(round);
  }
  return {
    ours: medianOf(rounds.map(({ ours }) => ours)).median,
    theirs: medianOf(rounds.map(({ theirs }) => theirs)).median,
    ratio: medianOf(rounds.map(({ ours, theirs }) => ours / theirs)),
  };
}

/** With its 95% confidence interval by the sign test, which assumes nothing about the noise. */
function medianOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.floor(sorted.length / 2 - Math.sqrt(sorted.length)));
  return {
    median: sorted[sorted.length >> 1],
    low: sorted[outside],
    high: sorted.at(-1 - outside),
  };
}

async function cpuTime({ build, kubernetes }, scenario) {
  await setImmediate(); // A WeakRef, such as that to an engine's memory, holds until its job ends.
  collectGarbage(); // Or one side would pay for the memory that the other has left.
  const start = process.cpuUsage();
  await build.runScenario(scenario, { trace: false, kubernetes });
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
