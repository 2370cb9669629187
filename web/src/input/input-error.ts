/** Where something is in the input. Text has every field; objects have no position. */
export interface Place {
  /** The source's name, if it has one. */
  source?: string;
  /** From the root of its document: `spec.containers[0].image`. */
  field?: string;
  /** From 1. */
  line?: number;
  column?: number;
  /** The range to highlight, as offsets into the source's text. */
  start?: number;
  end?: number;
}

/** Bad input. `message` is the place followed by `reason`, which gives cause and remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly reason: string;
  readonly place: Place;

  constructor(reason: string, place: Place = {}) {
    super(withPlace(reason, place));
    this.reason = reason;
    this.place = place;
  }
}

export function withPlace(reason: string, { source, field, line, column }: Place): string {
  const position =
    line === undefined
      ? source
      : source === undefined
        ? `line ${line}, column ${column}`
        : `${source}:${line}:${column}`;
  return [position, field, reason].filter(Boolean).join(": ");
}
