import path from "../../../build/wasm/wasm/engine.wasm";
import { compileFrom } from "../engine/compile-from.ts";

export function compileEngine(): Promise<WebAssembly.Module> {
  return compileFrom(new URL(path, import.meta.url));
}
