import type { Place } from "../base/place.ts";

export type { Place };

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
