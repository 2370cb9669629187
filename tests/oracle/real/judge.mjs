// Real runs on demand: a pool of control planes behind a cache on disk.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromCache } from "../../../wasm/toolchain/paths.mjs";
import { LANES } from "../lanes.mjs";
import { onLane } from "../recording.mjs";
import { ControlPlane } from "./control-plane.mjs";
import { play } from "./play.mjs";
import { programsOf } from "./programs.mjs";

const RUNS = fromCache("oracle-runs");
// A plane is mostly idle, and these timers are more than half of what that costs.
const CHEAP_WHEN_IDLE = [
  "--watch-cache=false",
  "--etcd-count-metric-poll-period=0",
  "--etcd-db-metric-poll-interval=0",
];
const ONLY_THE_SCHEDULER_READS = /^(Scheduler|OpportunisticBatching$)/;

/** A run is filed under its scenario's content, so changing a generator outdates exactly the runs that it should. */
function fileOf({ featureGates, controllers, scheduler, cluster, steps }, lane, index) {
  const content = JSON.stringify([
    programsOf(LANES[lane].release).release,
    featureGates,
    controllers,
    scheduler,
    cluster,
    steps,
  ]);
  return join(
    RUNS,
    `${lane}-${createHash("sha256").update(content).digest("hex").slice(0, 20)}-${index}.json`,
  );
}

/** The scenario's real run number `index`, if it has been played. */
export function cachedRun(scenario, lane, index) {
  const file = fileOf(scenario, lane, index);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

function serverGates(featureGates = {}) {
  const gates = Object.entries(featureGates);
  return Object.fromEntries(gates.filter(([gate]) => !ONLY_THE_SCHEDULER_READS.test(gate)).sort());
}

/** Scenarios with the same key can share an API server, which costs more to start than a scenario does to play. */
export const serverKey = (lane, featureGates) =>
  JSON.stringify([LANES[lane].release, serverGates(featureGates)]);

export class Judge {
  #free;
  #waiting = [];

  constructor(planeCount) {
    this.#free = Array.from({ length: planeCount }, () => ({}));
    mkdirSync(RUNS, { recursive: true });
  }

  /** The scenario's real run number `index`, played now unless it has been. */
  async run(scenario, lane, index = 0) {
    const cached = cachedRun(scenario, lane, index);
    if (cached) return cached;
    const { featureGates } = onLane(scenario, lane);
    const run = await this.withPlane(
      lane,
      (plane) => play(plane, scenario, featureGates),
      featureGates,
    );
    const file = fileOf(scenario, lane, index);
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(run));
    renameSync(`${file}.${process.pid}`, file);
    return run;
  }

  /** Lends a control plane to `use`. Planes start when first needed, and one that failed is not lent again. */
  async withPlane(lane, use, featureGates) {
    const key = serverKey(lane, featureGates);
    const slot = await this.#take(key);
    const discard = async () => {
      await slot.plane?.stop();
      slot.plane = slot.key = undefined;
    };
    try {
      if (slot.key !== key) await discard();
      slot.key = key;
      slot.plane ??= await ControlPlane.start(LANES[lane].release, {
        featureGates: serverGates(featureGates),
        flags: CHEAP_WHEN_IDLE,
      });
      return await use(slot.plane);
    } catch (error) {
      await discard();
      throw error;
    } finally {
      this.#giveBack(slot);
    }
  }

  /** Prefers a plane that runs with this key, then a slot that has none. */
  #take(key) {
    if (!this.#free.length) return new Promise((lend) => this.#waiting.push({ key, lend }));
    return pull(this.#free, key, undefined);
  }

  #giveBack(slot) {
    if (this.#waiting.length) pull(this.#waiting, slot.key).lend(slot);
    else this.#free.push(slot);
  }
}

/** Removes and returns the first item with the first of `keys` that any has, or else the first of all. */
function pull(items, ...keys) {
  const places = keys.map((key) => items.findIndex((item) => item.key === key));
  return items.splice(places.find((place) => place >= 0) ?? 0, 1)[0];
}
