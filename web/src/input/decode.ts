import { legacyHookDecode } from "#encoding";

/** The WHATWG standard's "decode": UTF-8, unless a byte-order mark says UTF-16. */
export function decode(content: string | ArrayBuffer | ArrayBufferView): string {
  return typeof content === "string" ? content : legacyHookDecode(content);
}
