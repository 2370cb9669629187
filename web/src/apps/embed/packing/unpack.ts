import { decodeLzma } from "./lzma.ts";
import { eachByte, STREAMS } from "./streams.mjs";

/** The module that `web/build/pack-engine.mjs` packed, to three quarters of its size in gzip. */
export function unpackEngine(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (packed.length < 4 || view.getUint32(0) !== packed.length) {
    throw new Error("the engine's file is damaged; copy the embed folder again from the package");
  }
  const [size, codeEnd, ...starts] = Array.from({ length: 2 + STREAMS }, (_, i) =>
    view.getUint32(4 + 4 * i),
  );
  const streams = decodeLzma(packed.subarray(4 * (3 + STREAMS)), size);
  const module = new Uint8Array(size);
  eachByte(size, codeEnd, (at, stream) => (module[at] = streams[starts[stream]++]));
  return module;
}
