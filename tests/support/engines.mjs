// The built engine in Node, without the package around it.
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { EngineClient } from "../../web/src/engine/client.ts";
import { javaScriptHost } from "../../web/src/engine/plugins/host.ts";

const { default: instantiate } = await import("#engine/glue");
const code = new WebAssembly.Module(readFileSync(fromRoot("build/engines/library/engine.wasm")));

/** A memory, and a function that starts a client in it. */
export async function newInstance() {
  let memory;
  const { Engine } = await instantiate({
    instantiateWasm: (imports, receive) => {
      const instance = new WebAssembly.Instance(code, imports);
      memory = Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory);
      receive(instance, code);
      return instance.exports;
    },
  });
  return { memory, newClient: () => new EngineClient(new Engine()) };
}

const shared = await newInstance();

/** A transport to an engine of its own. */
export function newEngine({ allowCode = false } = {}) {
  const client = shared.newClient();
  if (allowCode) client.setPluginHost(javaScriptHost(() => true));
  return { request: async (op, takes) => client.request(op, takes) };
}
