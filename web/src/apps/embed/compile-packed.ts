import { unpackEngine } from "./packing/unpack.ts";

/**
 * A content policy may allow scripts from an origin but no fetch, and a bundler's development
 * server may move a module away from its `file`. Then the engine comes `asScript`.
 */
export async function compilePacked(
  file: URL,
  asScript: () => Promise<{ default: Uint8Array }>,
): Promise<WebAssembly.Module> {
  // A policy that forbids WebAssembly should cost the reader no download.
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).catch(() => {
    throw new Error("this page's content policy forbids WebAssembly; it needs 'wasm-unsafe-eval'");
  });
  const code = await fetch(file)
    .then(async (response) => unpackEngine(new Uint8Array(await response.arrayBuffer())))
    .catch(async () => unpackEngine((await asScript()).default));
  return WebAssembly.compile(code);
}
