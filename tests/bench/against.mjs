import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as thisBuild from "schedscope";
import { scenarioOf } from "./timing.mjs";

const WARM_UP_ROUNDS = 2;
const ROUNDS = 15;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/**
 * The milliseconds of CPU time that the pods add to a run, here and in another built checkout.
 * The two take turns, so that a busy machine slows both alike.
 */
export async function timeAgainst(checkout, { nodes, pods }) {
  const otherBuild = await import(pathToFileURL(resolve(checkout, "dist/lib/node.js")).href);
  const without = scenarioOf(nodes, []);
  const withPods = scenarioOf(nodes, [{ apply: pods }]);
  const added = async (build) => {
    const before = await cpuTime(build, without);
    const { milliseconds, report } = await cpuTime(build, withPods);
    return { milliseconds: milliseconds - before.milliseconds, report };
  };
  const rounds = [];
  while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
    rounds.push({ ours: await added(thisBuild), theirs: await added(otherBuild) });
  }
  const median = (side) =>
    rounds
      .slice(WARM_UP_ROUNDS)
      .map((round) => round[side].milliseconds)
      .sort((a, b) => a - b)[ROUNDS >> 1];
  return { ours: median("ours"), theirs: median("theirs"), report: rounds[0].ours.report };
}

async function cpuTime({ runScenario }, scenario) {
  collectGarbage(); // Or one build would pay for the memory that the other has left.
  const start = process.cpuUsage();
  const report = await runScenario(scenario, { trace: false });
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000, report };
}
