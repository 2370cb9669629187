import type { Refusal } from "../engine/protocol.ts";
import type { Json, Scenario } from "../engine/scenario.ts";
import { assemble } from "./assemble.ts";
import type { Reading } from "./builder.ts";
import { censusWhenDue } from "./census.ts";
import { decode } from "./decode.ts";
import { objectDocument, textDocuments } from "./documents.ts";
import { refuseUnrenderedFile } from "./folders.ts";
import { InputError, withPlace } from "./input-error.ts";
import { MAX_INPUT_BYTES, TOO_LARGE } from "./limits.ts";
import { EMPTY, templateHint } from "./mistakes.ts";
import { holdsLogs } from "./sections.ts";
import { fieldName } from "./text.ts";
import { aliasBudget } from "./yaml-values.ts";

export interface Source {
  /** For messages: a file's name. */
  name?: string;
  /** YAML or JSON as text or bytes, an object, or an array of objects. */
  content: string | Uint8Array | object;
}

export interface Input {
  /** It shares objects with the sources, and with itself where YAML has aliases: do not edit it. */
  scenario: Scenario;
  warnings: string[];
  /** The names of the sources of which newer dumps have left nothing. */
  replaced: string[];
  /** Finds the place of an engine's refusal of `scenario`. */
  place(refusal: Refusal): InputError;
}

export interface ReadOptions {
  /** What to keep of the objects of a text, each as soon as it is read. By default, all. */
  keep?(value: Json): Json;
  /** Called before each text is read. */
  onText?(): void;
  /** Called often, with the share of the text that is read, from 0 to 1. */
  progress?(share: number): void;
}

/** Reads the sources as one input. Throws `InputError`. */
export function readInput(sources: Source[], options: ReadOptions = {}): Input {
  const { keep, onText, progress } = options;
  const warnings: string[] = [];
  for (const { name } of sources) refuseUnrenderedFile(name);
  const written = sources.map(({ content }) => asTextOrBytes(content));
  const size = written.reduce((sum, content) => sum + (content?.length ?? 0), 0);
  if (size > MAX_INPUT_BYTES) throw new InputError(TOO_LARGE, { source: sources.at(-1)?.name });
  const texts = written.map((content, index) =>
    content === undefined ? undefined : decode(sources[index].name, content),
  );
  const length = texts.reduce((sum, text) => sum + (text?.content.length ?? 0), 0);
  const present = texts.filter((text) => !!text);
  const census = censusWhenDue(present, length);
  let done = 0;
  const reading: Reading = {
    budget: aliasBudget(),
    objects: 0,
    keep(value, offset) {
      census(done + offset);
      progress?.((done + offset) / length);
      return keep ? keep(value) : value;
    },
  };
  const documents = sources.flatMap(({ name, content }, index) => {
    const text = texts[index];
    if (!text) return [objectDocument(name, content)];
    onText?.();
    const found = textDocuments(text, reading);
    done += text.content.length;
    warnings.push(...text.warnings);
    if (found.length === 0 && !holdsLogs(text))
      warnings.push(withPlace("this holds no objects", { source: name }));
    return found;
  });
  if (documents.length === 0) {
    throw new InputError(EMPTY, { source: sources.length === 1 ? sources[0].name : undefined });
  }
  const { scenario, origin, replaced, warnings: ofDumps } = assemble(documents);
  const place = ({ message, path }: Refusal): InputError => {
    const from = origin(path);
    if (!from) return new InputError(message, { field: fieldName(path) });
    const { place, written } = from.document.locate(from.path);
    return new InputError(message + templateHint(written), place);
  };
  return { scenario, warnings: [...warnings, ...ofDumps], replaced, place };
}

export function isWritten(content: Source["content"]): boolean {
  return asTextOrBytes(content) !== undefined;
}

function asTextOrBytes(content: Source["content"]): string | Uint8Array | undefined {
  if (typeof content === "string") return content;
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (!ArrayBuffer.isView(content)) return undefined;
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}
