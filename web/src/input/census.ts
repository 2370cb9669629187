// Counts objects without parsing them, so that an input with too many is refused in good time.
// Whatever is in doubt goes uncounted: the reader and the engine count again, exactly.
import { InputError } from "./input-error.ts";
import { bracketedPieces, contentStart } from "./json-pieces.ts";
import { MAX_OBJECTS, mostOfKind, TOO_MANY_OBJECTS, tooManyOfKind } from "./limits.ts";
import { isListed, type Piece, type Pieces } from "./piece.ts";
import { sections } from "./sections.ts";
import type { Text } from "./text.ts";
import { yamlPieces } from "./yaml-pieces.ts";

/** Objects read between two forecasts. */
const BATCH = 10_000;

/**
 * The result is told of each object that is read, with the characters read so far. It takes the
 * census once the rest of the texts, at the present rate, would come near a limit.
 */
export function censusWhenDue(texts: Text[], length: number): (read: number) => void {
  let [objects, batchStart, taken] = [0, 0, false];
  return (read) => {
    if (taken || ++objects % BATCH !== 0) return;
    const forecast = objects + (BATCH * (length - read)) / (read - batchStart);
    batchStart = read;
    taken = forecast > 0.8 * mostOfKind("Pod");
    if (taken) refuseTooMany(texts);
  };
}

const OBJECT = /^\s*(?:\{|["']?\w+["']?:\s)/;
/** Further down, a kind could be an owner's. */
const KIND = /^[\s{]*(?:"?apiVersion"?: *"?[\w./-]+"?,?\s*)?"?kind"?: *"?(\w+)/;
const NAME = /[\s{,]"?name"?: *"?([\w.:-]+)/;
const NAMESPACE = /[\s{,]"?namespace"?: *"?([\w-]+)/;

function refuseTooMany(texts: Text[]): void {
  let objects = 0;
  /** By kind. An object that is given twice counts once. */
  const names = new Map<string, Set<string>>();
  for (const text of texts) {
    for (const [piece, listKind] of objectsIn(text)) {
      const written = text.slice(piece, 2000);
      if (!OBJECT.test(written)) continue;
      if (++objects > MAX_OBJECTS) throw new InputError(TOO_MANY_OBJECTS, { source: text.name });
      const [kind, name] = [KIND.exec(written)?.[1] ?? listKind, NAME.exec(written)?.[1]];
      if (!kind || !name || kind.endsWith("List") || piece.path.includes("steps")) continue;
      const known = names.get(kind) ?? new Set();
      names.set(kind, known.add(`${NAMESPACE.exec(written)?.[1] ?? "default"}/${name}`));
      if (known.size <= mostOfKind(kind)) continue;
      throw text.error(tooManyOfKind(kind), text.restOfLine(contentStart(text, piece)), piece.path);
    }
  }
}

/** Each with the kind that a typed list, such as PodList, gives its items. */
function* objectsIn(text: Text): Generator<[Piece, string | undefined]> {
  try {
    for (const { start, end } of sections(text, text.whole)) {
      for (let at = start; at < end;) {
        const opening = text.slice({ start: at, end }, 200);
        const listKind = KIND.exec(opening)?.[1].match(/^(\w+)List$/)?.[1];
        const blank = /^\s*(?=[[{])/.exec(opening)?.[0].length;
        const pieces: Pieces =
          blank === undefined
            ? yamlPieces(text, { start: at, end, path: [] }, false)
            : bracketedPieces(text, { start: at + blank, end }, [], false);
        let next = pieces.next();
        for (; !next.done; next = pieces.next())
          if (!next.value.part && isListed(next.value.path)) yield [next.value, listKind];
        at = next.value;
      }
    }
  } catch (error) {
    // The reader will meet the fault too, and tells it better.
    if (!(error instanceof InputError)) throw error;
  }
}
