import { InputError } from "./input-error.ts";
import { type Characters, Text } from "./text.ts";

/** In bytes. */
const PAGE = 1 << 16;
const PAGES_HELD = 32;

/** UTF-8, or UTF-16 as Windows PowerShell's `>` writes it. */
export function decode(name: string | undefined, content: string | Uint8Array): Text {
  if (typeof content === "string") return new Text(name, content);
  const [first, second] = content;
  if (
    (first === 0x1f && second === 0x8b) ||
    (first === 0x50 && second === 0x4b && content[2] === 3)
  ) {
    throw new InputError("this is a compressed archive; unpack it first", { source: name });
  }
  const encoding = encodingOf(first, second);
  try {
    return new Text(name, new Pages(content, encoding, true));
  } catch {
    const text = new Text(name, new Pages(content, encoding, false));
    const reason = `this is not ${encoding.toUpperCase()} text; save the file as UTF-8`;
    throw text.error(reason, text.find(/\uFFFD/g, text.whole) ?? text.whole);
  }
}

/** Text that stays in its bytes, which are outside the heap, but for the pages being read. */
class Pages implements Characters {
  readonly length: number = 0;
  readonly #decode: (from: number, to: number) => string;
  /** Where each page starts, and the last one ends. */
  readonly #starts = [{ byte: 0, character: 0 }];
  #held = "";
  #heldFrom = 0;

  constructor(bytes: Uint8Array, encoding: string, fatal: boolean) {
    const checker = new TextDecoder(encoding, { fatal, ignoreBOM: true });
    const decoder = new TextDecoder(encoding, { ignoreBOM: true });
    this.#decode = (from, to) => decoder.decode(bytes.subarray(from, to));
    const high = encoding === "utf-16le" ? 1 : 0;
    for (let from = 0, byte; from < bytes.length; from = byte) {
      byte = from + PAGE;
      // A page does not end inside a character.
      if (encoding !== "utf-8") byte += bytes[byte + high] >> 2 === 0b110111 ? 2 : 0;
      else while (bytes[byte] >> 6 === 0b10) byte++;
      this.length += checker.decode(bytes.subarray(from, byte)).length;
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

/** A manifest starts with an ASCII character, so a zero gives UTF-16 away even without a mark. */
function encodingOf(first: number, second: number): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}
