import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { ENGINE_FILE } from "./bundle.mjs";

/**
 * The schemas and the pages need no list of their own of releases, gates, changes or controllers.
 * @template {"capabilities" | "changes"} Op
 * @param {Op} op
 * @returns {Promise<import("../src/engine/protocol.ts").Operations[Op]["gives"]>}
 */
export async function askBuiltEngine(op) {
  const glue = await import(pathToFileURL(ENGINE_FILE.replace(/wasm$/, "mjs")).href);
  const code = await WebAssembly.compile(await readFile(ENGINE_FILE));
  const { Engine } = await glue.default({
    /** @type {(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(code, imports)),
  });
  const engine = new Engine();
  const request = new TextEncoder().encode(JSON.stringify({ op }));
  engine.requestRoom(request.length).set(request);
  return JSON.parse(new TextDecoder().decode(engine.answer())).result;
}

/** For the bundles that hold `engine/releases.ts`. */
export async function releasesDefinition() {
  const { releases } = await askBuiltEngine("capabilities");
  return { SCHEDSCOPE_RELEASES: JSON.stringify(releases) };
}
