// `#engine/compile` in the embed's modules.
import { compileFrom } from "../engine/compile-from.ts";

/**
 * A content policy may allow scripts from an origin but no fetch, and a bundler's development
 * server may move this module away from `engine.wasm`. Then the engine comes as a script.
 */
export async function compileEngine(): Promise<WebAssembly.Module> {
  // A policy that forbids WebAssembly should cost the reader no download.
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).catch(() => {
    throw new Error("this page's content policy forbids WebAssembly; it needs 'wasm-unsafe-eval'");
  });
  return compileFrom(new URL("./engine.wasm", import.meta.url)).catch(async () =>
    (await import("./compile-inline.ts")).compileEngine(),
  );
}
