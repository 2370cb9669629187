import path from "../../../../build/engines/library/engine.wasm";
import { compileFrom } from "../../engine/compile-from.ts";

export function compileEngine(): Promise<WebAssembly.Module> {
  return compileFrom(new URL(path, import.meta.url));
}
