// `#engine/full` in the embed's modules.
import { compilePacked } from "./compile-packed.ts";

export { default as instantiate } from "#engine/full-glue";

export function compileEngine(): Promise<WebAssembly.Module> {
  const file = new URL("./engine-full.wasm.bin", import.meta.url);
  return compilePacked(file, () => import("#engine/full-bytes"));
}
