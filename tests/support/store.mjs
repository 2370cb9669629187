// The page's store on a real engine, without a browser.
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { EngineClient } from "../../web/src/engine/client.ts";
import { readInput } from "../../web/src/input/read.ts";
import { javaScriptHost } from "../../web/src/plugins/host.ts";
import { Store } from "../../web/src/store/store.ts";

const { default: instantiate } = await import("#engine/glue");
const wasmBinary = readFileSync(fromRoot("build/wasm/wasm/engine.wasm"));
const { Engine } = await instantiate({ wasmBinary });

export const scenarioIn = (content) => readInput([{ content }]).scenario;
export const example = (name) => scenarioIn(readFileSync(fromRoot("examples", `${name}.yaml`)));

/** A transport to an engine of its own. */
export function newEngine({ allowCode = false } = {}) {
  const client = new EngineClient(new Engine());
  if (allowCode) client.setPluginHost(javaScriptHost(() => true));
  return { request: async (op, takes) => client.request(op, takes) };
}

export const newStore = () => new Store(newEngine());

/** A store that stands at the end of the scenario. */
export async function played(scenario) {
  const store = newStore();
  await store.open(scenario, "Open");
  await store.seek({ beat: Infinity });
  return store;
}

/** Acts, and goes to the end of what follows. */
export async function act(store, label, ...steps) {
  await store.act({ label, steps });
  await store.seek({ beat: Infinity });
}
