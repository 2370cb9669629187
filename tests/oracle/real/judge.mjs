// Real runs on demand: a pool of control planes behind a cache on disk.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LANES } from "../lanes.mjs";
import { fromCache } from "../../../wasm/toolchain/paths.mjs";
import { ControlPlane } from "./control-plane.mjs";
import { play } from "./play.mjs";

const RUNS = fromCache("oracle-runs");

/** A run is filed under its scenario's content, so changing a generator outdates exactly the runs that it should. */
function fileOf({ featureGates, controllers, scheduler, cluster, steps }, lane, index) {
  const content = JSON.stringify([
    LANES[lane].release,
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

export class Judge {
  #planesPerLane;
  #pools = new Map();

  constructor(planesPerLane) {
    this.#planesPerLane = planesPerLane;
    mkdirSync(RUNS, { recursive: true });
  }

  /** The scenario's real run number `index`, played now unless it has been. */
  async run(scenario, lane, index = 0) {
    const cached = cachedRun(scenario, lane, index);
    if (cached) return cached;
    const run = await this.withPlane(lane, (plane) => play(plane, scenario, lane));
    const file = fileOf(scenario, lane, index);
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(run));
    renameSync(`${file}.${process.pid}`, file);
    return run;
  }

  /** Lends a control plane to `use`. Planes start when first needed, and one that failed is not lent again. */
  async withPlane(lane, use) {
    if (!this.#pools.has(lane))
      this.#pools.set(lane, {
        free: Array.from({ length: this.#planesPerLane }, () => ({})),
        waiting: [],
      });
    const { free, waiting } = this.#pools.get(lane);
    const slot = free.pop() ?? (await new Promise((lend) => waiting.push(lend)));
    try {
      slot.plane ??= await ControlPlane.start(LANES[lane].release);
      return await use(slot.plane);
    } catch (error) {
      await slot.plane?.stop();
      slot.plane = undefined;
      throw error;
    } finally {
      if (waiting.length) waiting.shift()(slot);
      else free.push(slot);
    }
  }
}
