import { EngineClient } from "./client.ts";
import * as firstBuild from "./first-build.ts";

type Build = typeof firstBuild & { isLean?: boolean };

interface Instance {
  glue: Awaited<ReturnType<Build["instantiate"]>>;
  memory?: WebAssembly.Memory;
}

/** A memory never shrinks, and keeps the names that it has met, so a large one is not used again. */
const LARGEST_SPARE = 64 * 2 ** 20;

/** A build of the engine, and what is kept of it for the next start. */
interface Loaded {
  build: Build;
  code?: Promise<WebAssembly.Module>;
  spare?: WeakRef<Instance>;
}

let current: Loaded = { build: firstBuild };
const origins = new WeakMap<EngineClient, { loaded: Loaded; instance: Instance }>();

/** An engine with a memory of its own, which is returned when the client is dropped. */
export async function startEngine(): Promise<EngineClient> {
  const loaded = current;
  const code = await codeOf(loaded);
  const used = loaded.spare?.deref();
  loaded.spare = undefined;
  const instance = used ?? (await newInstance(loaded.build, code));
  const client = new EngineClient(new instance.glue.Engine(), loaded.build.isLean);
  origins.set(client, { loaded, instance });
  return client;
}

/**
 * Closes an engine that has not failed, and offers its memory to the next. Browsers allow only about
 * a hundred memories at once, and may collect them more slowly than a page starts new ones. A new
 * memory also costs a page fault for every 4 kB that is used.
 */
export function retireEngine(client: EngineClient): void {
  client.close();
  const origin = origins.get(client);
  origins.delete(client);
  const size = origin?.instance.memory?.buffer.byteLength ?? Infinity;
  if (origin && size <= LARGEST_SPARE) origin.loaded.spare = new WeakRef(origin.instance);
}

/** Engines that start from now on are of this build. If it cannot be loaded, nothing changes. */
export async function switchToBuild(build: Build): Promise<void> {
  const loaded = { build };
  await codeOf(loaded);
  current = loaded;
}

function codeOf(loaded: Loaded): Promise<WebAssembly.Module> {
  return (loaded.code ??= loaded.build.compileEngine().catch((error: unknown) => {
    loaded.code = undefined; // The network may be back for the next caller.
    throw error;
  }));
}

function newInstance({ instantiate }: Build, code: WebAssembly.Module): Promise<Instance> {
  let memory: WebAssembly.Memory | undefined;
  return new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(code, imports)
          .then((instance) => {
            memory = Object.values(instance.exports).find(
              (part) => part instanceof WebAssembly.Memory,
            );
            receive(instance, code);
          })
          .catch(reject);
        return {};
      },
      // Keeps the glue from making a URL, which fails in a Worker started from a Blob.
      locateFile: (name) => name,
    }).then((glue) => resolve({ glue, memory }), reject);
  });
}
