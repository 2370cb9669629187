import type { Place } from "../base/place.ts";
import { type Catalogue, type Reason, sentence } from "../base/reason.ts";
import type { Refusal } from "../engine/refusal.ts";
import { reason } from "./reasons.ts";

export type { Place };

/** A reason, or a sentence that has been made of one already, as the engine's are. */
export type Why = Reason | string;

/** Bad input. `message` is the place followed by `reason`, which gives cause and remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly reason: string;
  /** What `reason` is made from. */
  readonly why: Why;
  readonly place: Place;
  /** The cause as data, for programs. Absent if it is in Kubernetes' own words. */
  code?: string;
  operands?: Reason["operands"];

  constructor(why: Why, place: Place = {}, catalogue?: Catalogue) {
    super(withPlace(why, place, catalogue));
    this.reason = sentence(why, catalogue);
    this.why = why;
    this.place = place;
    if (typeof why !== "string") ({ code: this.code, operands: this.operands } = why);
  }

  /** For an error that tells the engine's refusal: takes the code of its cause. */
  withCodeOf({ subject, whatCode, whatOperands, messageCode, messageOperands }: Refusal): this {
    [this.code, this.operands] = subject
      ? [whatCode, whatOperands]
      : [messageCode, messageOperands];
    return this;
  }
}

export function withPlace(why: Why, place: Place, catalogue?: Catalogue): string {
  return sentence(placed(why, place), catalogue);
}

/** `pod.yaml:4:3: metadata.name: ...`, with those parts that the place has. */
export function placed(why: Why, place: Place): Why {
  const about = (subject: Why | undefined, what: Why): Why =>
    subject ? reason("About.Object", { subject, what }) : what;
  return about(positionOf(place), about(place.field, why));
}

function positionOf({ source, line, column = 1 }: Place): Why | undefined {
  if (line === undefined) return source;
  if (source === undefined) return reason("Place.InText", { line, column });
  return reason("Place.InFile", { source, line, column });
}
