// The page's store on a real engine, without a browser.
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { readInput } from "../../web/src/input/read.ts";
import { Store } from "../../web/src/model/store/store.ts";
import { newEngine } from "./engines.mjs";

export const scenarioIn = (content) => readInput([{ content }]).scenario;
export const example = (name) => scenarioIn(readFileSync(fromRoot("examples", `${name}.yaml`)));

export const newStore = (options) => new Store(newEngine(options));

/** A store that stands at the end of the scenario. */
export async function played(scenario) {
  const store = newStore();
  await store.open(scenario, "Open");
  await store.seek({ beat: Infinity });
  return store;
}

/** Acts, and goes to the end of what follows. */
export async function act(store, label, ...steps) {
  const outcome = await store.act({ label, steps });
  await store.seek({ beat: Infinity });
  return outcome;
}
