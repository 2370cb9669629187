import { compileEngine } from "#engine/compile";
import instantiate from "#engine/glue";
import { EngineClient } from "./client.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compileEngine().catch((error: unknown) => {
    compiled = undefined; // The network may be back for the next caller.
    throw error;
  });
  return compiled;
}

type Instance = Awaited<ReturnType<typeof instantiate>>;

const instances = new WeakMap<EngineClient, Instance>();
let spare: WeakRef<Instance> | undefined;

/** An engine with a memory of its own, which is returned when the client is dropped. */
export async function startEngine(): Promise<EngineClient> {
  const code = await engineModule();
  const used = spare?.deref();
  spare = undefined;
  const instance = used ?? (await newInstance(code));
  const client = new EngineClient(new instance.Engine());
  instances.set(client, instance);
  return client;
}

/**
 * Closes an engine that has not failed, and offers its memory to the next. Browsers allow only about
 * a hundred memories at once, and may collect them more slowly than a page starts new ones.
 */
export function retireEngine(client: EngineClient): void {
  client.close();
  const instance = instances.get(client);
  instances.delete(client);
  if (instance) spare = new WeakRef(instance);
}

function newInstance(code: WebAssembly.Module): Promise<Instance> {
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
    }).then(resolve, reject);
  });
}
