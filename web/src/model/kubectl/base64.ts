import * as bytes from "@exodus/bytes/base64.js";

export function toBase64(text: string): string {
  return bytes.toBase64(new TextEncoder().encode(text));
}

/** Nothing, if the text is not base64. */
export function fromBase64(text: string): string | undefined {
  try {
    return new TextDecoder().decode(bytes.fromBase64(text.replaceAll("\n", "")));
  } catch {
    return undefined;
  }
}
