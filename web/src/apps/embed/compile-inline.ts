import engine from "#engine/bytes";
import { unpackEngine } from "./packing/unpack.ts";

export function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(unpackEngine(engine));
}
