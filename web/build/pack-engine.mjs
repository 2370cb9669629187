import { execFileSync } from "node:child_process";
import { eachByte, STREAMS } from "../src/apps/embed/packing/streams.mjs";

// Emscripten runs on Python, so its LZMA is at hand.
const COMPRESS = `
import lzma, sys
settings = dict(id=lzma.FILTER_LZMA1, preset=int(sys.argv[1]), lc=4, lp=0, pb=0, dict_size=1 << 21)
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), lzma.FORMAT_RAW, filters=[settings]))
`;

/**
 * For `web/src/apps/embed/packing/unpack.ts`: the file's size, the module's, the end of its code and the
 * start of each stream, as 32-bit numbers; then the streams, compressed.
 * @param {Uint8Array} module
 * @param {NodeJS.ProcessEnv} env With `python3` on its PATH.
 * @param {{ quickly: boolean }} options
 */
export function packEngine(module, env, { quickly }) {
  const codeEnd = endOfCode(module);
  /** @type {number[][]} */
  const streams = Array.from({ length: STREAMS }, () => []);
  eachByte(module.length, codeEnd, (at, stream) => {
    streams[stream].push(module[at]);
    return module[at];
  });
  const starts = streams.map((_, i) => streams.slice(0, i).flat().length);
  const input = Buffer.from(streams.flat());
  const preset = quickly ? "0" : "9";
  const body = execFileSync("python3", ["-c", COMPRESS, preset], {
    input,
    env,
    maxBuffer: Infinity,
  });
  const header = Buffer.alloc(4 * (3 + STREAMS));
  [header.length + body.length, module.length, codeEnd, ...starts].forEach((number, i) =>
    header.writeUInt32BE(number, 4 * i),
  );
  return Buffer.concat([header, body]);
}

/** @param {Uint8Array} module */
function endOfCode(module) {
  const CODE_SECTION = 10;
  let at = 8;
  for (let section; section !== CODE_SECTION && at < module.length;) {
    section = module[at++];
    let size = 0;
    for (let shift = 0, goesOn = true; goesOn; shift += 7) {
      size |= (module[at] & 0x7f) << shift;
      goesOn = module[at++] >= 0x80;
    }
    at += size;
  }
  return at;
}
