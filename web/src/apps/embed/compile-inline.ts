// `#engine/compile` in the single file, which holds the full engine and no other.
import engine from "#engine/full-bytes";
import { unpackEngine } from "./packing/unpack.ts";

export function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(unpackEngine(engine));
}
