import { InputError } from "./input-error.ts";
import { Text } from "./text.ts";

/** Also the most that a JavaScript string can hold, nearly. */
export const MAX_INPUT_BYTES = 500_000_000;
export const TOO_LARGE = "the input is larger than 500 MB, which is the limit";

/** UTF-8, or UTF-16 as Windows PowerShell's `>` writes it. */
export function decode(name: string | undefined, content: string | Uint8Array): Text {
  if (content.length > MAX_INPUT_BYTES) throw new InputError(TOO_LARGE, { source: name });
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
    return new Text(name, new TextDecoder(encoding, { fatal: true }).decode(content));
  } catch {
    const text = new Text(name, new TextDecoder(encoding).decode(content));
    const start = text.content.indexOf("\uFFFD");
    const reason = `this is not ${encoding.toUpperCase()} text; save the file as UTF-8`;
    throw text.error(reason, { start, end: start + 1 });
  }
}

/** A manifest starts with an ASCII character, so a zero gives UTF-16 away even without a mark. */
function encodingOf(first: number, second: number): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}
