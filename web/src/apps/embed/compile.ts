// `#engine/compile` in the embed's modules.
import { unpackEngine } from "./packing/unpack.ts";

/**
 * A content policy may allow scripts from an origin but no fetch, and a bundler's development
 * server may move this module away from `engine.wasm.bin`. Then the engine comes as a script.
 */
export async function compileEngine(): Promise<WebAssembly.Module> {
  // A policy that forbids WebAssembly should cost the reader no download.
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).catch(() => {
    throw new Error("this page's content policy forbids WebAssembly; it needs 'wasm-unsafe-eval'");
  });
  return compileFile().catch(async () => (await import("./compile-inline.ts")).compileEngine());
}

async function compileFile(): Promise<WebAssembly.Module> {
  // Bundlers recognise this exact expression, and copy the file.
  const response = await fetch(new URL("./engine.wasm.bin", import.meta.url));
  return WebAssembly.compile(unpackEngine(new Uint8Array(await response.arrayBuffer())));
}
