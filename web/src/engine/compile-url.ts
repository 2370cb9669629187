import { compileFrom } from "./compile-from.ts";

export function compileEngine(): Promise<WebAssembly.Module> {
  // Bundlers recognise this exact expression, and copy the file.
  return compileFrom(new URL("./engine.wasm", import.meta.url));
}
