import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { ENGINE_FILE } from "./bundle.mjs";

/**
 * Asks the built engine for its releases, gates and controllers, so that the schemas and the pages
 * need no list of their own.
 * @returns {Promise<import("../src/engine/protocol.ts").Capabilities>}
 */
export async function capabilities() {
  const glue = await import(pathToFileURL(ENGINE_FILE.replace(/wasm$/, "mjs")).href);
  const code = await WebAssembly.compile(await readFile(ENGINE_FILE));
  const { Engine } = await glue.default({
    /** @type {(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(code, imports)),
  });
  const engine = new Engine();
  const request = new TextEncoder().encode('{"op":"capabilities"}');
  engine.requestRoom(request.length).set(request);
  return JSON.parse(new TextDecoder().decode(engine.answer())).result;
}

/** For the bundles that hold `engine/releases.ts`. */
export async function releasesDefinition() {
  const { releases } = await capabilities();
  return { SCHEDSCOPE_RELEASES: JSON.stringify(releases.map(({ name }) => name)) };
}
