/** The engine, gzipped and in base64. The page and each Worker start with this constant. */
declare const PACKED_ENGINE: string;

export async function compileEngine(): Promise<WebAssembly.Module> {
  // A host's content policy may forbid fetching a `data:` address.
  const packed = new Blob([Uint8Array.from(atob(PACKED_ENGINE), (byte) => byte.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}
