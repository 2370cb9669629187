import type { Catalogue } from "../base/reason.ts";
import { decode } from "./decode.ts";
import { InputError } from "./input-error.ts";
import { MAX_INPUT_BYTES, TOO_LARGE } from "./limits.ts";

export interface Source {
  /** For messages: a file's name. */
  name?: string;
  /** YAML or JSON as text or bytes, an object, or an array of objects. */
  content: string | Uint8Array | object;
}

export function isWritten(content: unknown): content is string | ArrayBuffer | ArrayBufferView {
  return (
    typeof content === "string" || content instanceof ArrayBuffer || ArrayBuffer.isView(content)
  );
}

/** In characters or bytes. Objects take none. */
export function sizeOf(sources: Source[]): number {
  const size = ({ content }: Source): number =>
    !isWritten(content) ? 0 : typeof content === "string" ? content.length : content.byteLength;
  return sources.reduce((sum, source) => sum + size(source), 0);
}

/** The same sources, with text in place of bytes. */
export function decoded(sources: Source[], catalogue?: Catalogue): Source[] {
  if (sizeOf(sources) > MAX_INPUT_BYTES)
    throw new InputError(TOO_LARGE, { source: sources.at(-1)?.name }, catalogue);
  return sources.map(({ name, content }) => ({
    name,
    content: isWritten(content) ? decode(content) : content,
  }));
}
