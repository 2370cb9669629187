import { compileFrom } from "./compile-from.ts";

/** Before version 8, Vite's development server moves the script here and leaves the engine behind. */
const VITE_CACHE = /\/node_modules\/\.vite\/deps\/engine\.wasm$/;

export function compileEngine(): Promise<WebAssembly.Module> {
  // Bundlers recognise this exact expression, and copy the file.
  const { href } = new URL("./engine.wasm", import.meta.url);
  return compileFrom(
    new URL(href.replace(VITE_CACHE, "/node_modules/schedscope/dist/lib/engine.wasm")),
  );
}
