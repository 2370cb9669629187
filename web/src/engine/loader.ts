import { compileEngine } from "#engine/compile";
import instantiate from "#engine/glue";
import { EngineClient } from "./client.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the `engine.wasm` beside this bundle, once. The result can be posted to a Worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compileEngine().catch((error: unknown) => {
    compiled = undefined; // The network may be back for the next caller.
    throw error;
  });
  return compiled;
}

/** An engine with a memory of its own, which is returned when the client is dropped. */
export async function startEngine(module?: WebAssembly.Module): Promise<EngineClient> {
  const code = module ?? (await engineModule());
  return new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(code, imports)
          .then((instance) => receive(instance, code))
          .catch(reject);
        return {};
      },
      // Keeps the glue from making a URL, which fails in a Worker started from a Blob.
      locateFile: (name) => name,
    })
      .then(({ Engine }) => resolve(new EngineClient(new Engine())))
      .catch(reject);
  });
}
