// A link's fragment is `#share=`, a version, a dot, and zlib-compressed JSON in base64url.
import type { Work } from "../store/store.ts";
import { NEWER, parseWork, Unreadable } from "./work-format.ts";

export interface Shared extends Work {
  /** Where the sender stood. */
  beat: number;
  /** Of the present branch's run. */
  digest: string;
}

const PREFIX = "#share=";
const VERSION = 1;
/** A few kilobytes can unpack to gigabytes. */
const MOST_BYTES = 16_000_000;
/** Firefox opens no address above a mebibyte. */
const LONGEST_FRAGMENT = 1_000_000;
const TOO_LARGE = "This is too large for a link. Download the scenario file instead.";

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function encodeLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify({ version: VERSION, ...shared })]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_FRAGMENT) throw new Error(TOO_LARGE);
  return `${PREFIX}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Rejects with `Unreadable`. */
export async function decodeLink(fragment: string): Promise<Shared> {
  // Mail programs break long lines, and take a sentence's last mark for part of an address.
  const tidied = fragment.slice(PREFIX.length).replace(/\s|%20|%0A|%0D|[.,)]$/gi, "");
  const [, version, data] = /^(\d+)\.(.*)$/.exec(tidied) ?? [];
  if (Number(version) > VERSION) throw new Unreadable(NEWER);
  const json = await unpack(data).catch((error: unknown) => {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable("is damaged or cut short. Ask for it again, or for the scenario file");
  });
  const { branches, branch, beat, digest } = parseWork(json, VERSION);
  if (!Number.isInteger(beat) || typeof digest !== "string") throw new Unreadable("is damaged");
  return { branches, branch, beat: beat as number, digest };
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
    throw new Unreadable(`unpacks to more than ${MOST_BYTES / 1e6} MB, which is the limit`);
  }
}
