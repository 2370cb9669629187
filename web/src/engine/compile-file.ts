import { readFile } from "node:fs/promises";

export async function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL("./engine.wasm", import.meta.url)));
}
