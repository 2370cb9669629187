// Text in an address: a prefix, a version, a dot, and the text as zlib in base64url.
import { type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import english from "./links.txt";
import { Unreadable } from "./work-format.ts";

export const reason = reasonsIn(english);

export interface Format {
  prefix: string;
  version: number;
  /** What to send where a link will not do. */
  file: Reason;
}

/** A few kilobytes can unpack to gigabytes. */
const MOST_BYTES = 16_000_000;
/** Firefox opens no address above a mebibyte. */
const LONGEST_FRAGMENT = 1_000_000;

export async function packFragment(
  { prefix, version, file }: Format,
  text: string,
): Promise<string> {
  const tooLarge = sentence(reason("Link.TooLarge", { file }));
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(tooLarge);
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_FRAGMENT) throw new Error(tooLarge);
  return `${prefix}${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Rejects with `Unreadable`. */
export async function unpackFragment(format: Format, fragment: string): Promise<string> {
  // Mail programs break long lines, and take a sentence's last mark for part of an address.
  const tidied = fragment.slice(format.prefix.length).replace(/\s|%20|%0A|%0D|[.,)]$/gi, "");
  const [, version, data] = /^(\d+)\.(.*)$/.exec(tidied) ?? [];
  if (Number(version) > format.version) throw new Unreadable(reason("Link.Newer"));
  return unpack(data).catch((error: unknown) => {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(reason("Link.CutShort", { file: format.file }));
  });
}

async function unpack(data: string): Promise<string> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  let offset = 0;
  // In small pieces, since a browser unpacks each piece whole before anything can be counted.
  const packed = new ReadableStream<BufferSource>({
    pull(source) {
      if (offset >= binary.length) return source.close();
      const piece = binary.slice(offset, (offset += 4096));
      source.enqueue(Uint8Array.from(piece, (byte) => byte.charCodeAt(0)));
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces).text();
    pieces.push(value);
    if ((size += value.length) <= MOST_BYTES) continue;
    await reader.cancel();
    throw new Unreadable(reason("Link.UnpacksTooLarge", { megabytes: MOST_BYTES / 1e6 }));
  }
}
