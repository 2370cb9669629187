import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { type Characters, Text } from "./text.ts";

/** In bytes. */
const PAGE = 1 << 16;
const PAGES_HELD = 32;

/** As the WHATWG standard decodes: UTF-8, unless a byte-order mark says UTF-16. */
export function decode(name: string | undefined, content: string | Uint8Array): Text {
  return new Text(name, typeof content === "string" ? content : new Pages(content));
}

/** Text that stays in its bytes, which are outside the heap, but for the pages being read. */
class Pages implements Characters {
  readonly length: number = 0;
  readonly #decode: (from: number, to: number) => string;
  /** Where each page starts, and the last one ends. */
  readonly #starts = [{ byte: 0, character: 0 }];
  #held = "";
  #heldFrom = 0;

  constructor(bytes: Uint8Array) {
    const encoding = getBOMEncoding(bytes) ?? "utf-8";
    const decoder = new TextDecoder(encoding, { ignoreBOM: true });
    this.#decode = (from, to) => decoder.decode(bytes.subarray(from, to));
    const high = encoding === "utf-16le" ? 1 : 0;
    for (let from = 0, byte; from < bytes.length; from = byte) {
      byte = from + PAGE;
      // A page does not end inside a character.
      if (encoding !== "utf-8") byte += bytes[byte + high] >> 2 === 0b110111 ? 2 : 0;
      else while (bytes[byte] >> 6 === 0b10) byte++;
      this.length += this.#decode(from, byte).length;
      this.#starts.push({ byte, character: this.length });
    }
  }

  slice(start: number, end: number): string {
    const heldTo = this.#heldFrom + this.#held.length;
    if (start < this.#heldFrom || Math.min(end, this.length) > heldTo) {
      const starts = this.#starts;
      let first = Math.min(Math.floor(start / PAGE), starts.length - 1);
      while (starts[first + 1]?.character <= start) first++;
      while (starts[first].character > start) first--;
      let last = first + PAGES_HELD;
      while (starts[last]?.character < end) last++;
      this.#held = this.#decode(starts[first].byte, starts[last]?.byte ?? Infinity);
      this.#heldFrom = starts[first].character;
    }
    return this.#held.slice(start - this.#heldFrom, end - this.#heldFrom);
  }
}
