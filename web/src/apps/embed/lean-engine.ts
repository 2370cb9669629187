// `#engine/compile` in the embed's modules.
import { compilePacked } from "./compile-packed.ts";

export const isLean = true;

export function compileEngine(): Promise<WebAssembly.Module> {
  // Bundlers recognise this exact expression, and copy the file.
  const file = new URL("./engine.wasm.bin", import.meta.url);
  return compilePacked(file, () => import("#engine/lean-bytes"));
}
