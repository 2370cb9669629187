// Reads an input of any size. Memory follows the text and what is kept of it, not all its values.
import type { Catalogue } from "../../base/reason.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import { isList, isScenario } from "../assemble.ts";
import type { Reader } from "../documents.ts";
import { InputError } from "../input-error.ts";
import { FieldFilter } from "../privacy/field-filter.ts";
import { filterInput, updatedKinds } from "../privacy/filter-input.ts";
import { inOrder } from "../privacy/stand-ins.ts";
import { type Input, readInput } from "../read.ts";
import { decoded, sizeOf, type Source } from "../sources.ts";
import type { Text } from "../text.ts";
import { fields, isMapping, mapItems } from "../values.ts";
import { deduplicator } from "./deduplicate.ts";
import { dumpReader, type Keep, streamingReader } from "./streaming-reader.ts";

export function readLarge(sources: Source[]): Input {
  const keepAll: Keep = (value) => value;
  return readInput(sources, undefined, streamingReader(keepAll));
}

/** Filters each object as soon as it is read. */
export function readLargeFiltered(
  given: Source[],
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Input {
  const sources = decoded(given, catalogue);
  try {
    return readAndFilter(sources, dumpReader, catalogue, progress);
  } catch (error) {
    // Only the careful reader is sure of a fault at some place in the text.
    if (!(error instanceof InputError && error.place.line)) throw error;
    return readAndFilter(sources, streamingReader, catalogue, progress);
  }
}

function readAndFilter(
  sources: Source[],
  readerFor: (keep: Keep) => Reader,
  catalogue?: Catalogue,
  progress?: (share: number) => void,
): Input {
  const size = sizeOf(sources);
  // A Deployment's whole template may be needed for the names of its pods.
  const postponed = new Set<Json | undefined>(["Deployment"]);
  for (;;) {
    const early = new EarlyFilter(postponed, (read) => progress?.(read / size));
    const input = readInput(sources, catalogue, readerFor(early.keep));
    // An update is checked against more of an object than is otherwise kept, and steps come last.
    const cutTooSoon = [...updatedKinds(input.scenario)].filter((kind) => early.cutKinds.has(kind));
    if (cutTooSoon.length === 0) return filterInput(input, early.numbering, early.filtered);
    for (const kind of cutTooSoon) postponed.add(kind);
  }
}

/** Filters objects before the steps are known, as if no step updated them. */
class EarlyFilter {
  readonly numbering = inOrder();
  readonly filtered = new Set<Json>();
  /** The kinds of the dumped objects that have lost something. */
  readonly cutKinds = new Set<Json | undefined>();
  readonly #postponed: Set<Json | undefined>;
  readonly #progress: (read: number) => void;
  readonly #deduplicate = deduplicator(2);
  #filter = this.#newFilter();
  #text: Text | undefined;
  /** The length of the texts before this one. */
  #read = 0;

  constructor(postponed: Set<Json | undefined>, progress: (read: number) => void) {
    this.#postponed = postponed;
    this.#progress = progress;
  }

  readonly keep: Keep = (value, { text, offset, path }) => {
    if (text !== this.#text) {
      this.#read += this.#text?.content.length ?? 0;
      this.#text = text;
      // A filter leaves an unknown field's name in its first objects, which a newer dump may replace.
      this.#filter = this.#newFilter();
    }
    this.#progress(this.#read + offset);
    return path.includes("steps") ? this.#deduplicate(value) : this.#objects(value);
  };

  #newFilter(): FieldFilter {
    const { numbering } = this;
    return new FieldFilter({ numbering, keepsStandIns: false, mayUpdate: () => false });
  }

  #objects(value: Json): Json {
    if (!isMapping(value)) return mapItems(value, (item) => this.#objects(item));
    if (isScenario(value)) return value;
    if (isList(value)) return value.items ? { ...value, items: this.#objects(value.items) } : value;
    const kind = value.kind ?? (isDumpedPod(value) ? "Pod" : undefined);
    if (!kind || this.#postponed.has(kind)) return this.#deduplicate(value);
    const left = this.#filter.objects(value, kind);
    if (left !== value && fields(value.metadata).uid) this.cutKinds.add(kind);
    const kept = this.#deduplicate(left);
    this.filtered.add(kept);
    return kept;
  }
}

/** The items of a PodList have no kind, and the list's own may come after them. */
function isDumpedPod({ metadata, spec }: Manifest): boolean {
  return !!fields(metadata).uid && !!fields(spec).containers;
}
