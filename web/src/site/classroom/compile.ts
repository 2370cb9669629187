/** The engine, gzipped and in base64. The page and each Worker start with this constant. */
declare const PACKED_ENGINE: string;

export async function compileEngine(): Promise<WebAssembly.Module> {
  const { body } = await fetch(`data:;base64,${PACKED_ENGINE}`);
  const unpacked = new Response(body!.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}
