// Reads the fields that are for the pages, as the core's `Field` reads all others.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { Json } from "../../engine/scenario.ts";
import type { Path } from "../text.ts";
import { fields, isMapping } from "../values.ts";
import english from "./sentences.txt";

export const reason = reasonsIn(english);

/** Something wrong at a path in a scenario. */
export class Fault extends Error {
  readonly why: Reason;
  readonly path: Path;

  constructor(why: Reason, path: Path) {
    super(why.code);
    this.why = why;
    this.path = path;
  }
}

/** A value that nothing has checked yet, and where it is. Its methods throw `Fault`. */
export class Written {
  readonly value: Json | undefined;
  readonly path: Path;

  constructor(value: unknown, path: Path = []) {
    this.value = value as Json | undefined;
    this.path = path;
  }

  get isGiven(): boolean {
    return this.value != null;
  }

  field(name: string): Written {
    return new Written(fields(this.value)[name], [...this.path, name]);
  }

  fault(why: Reason): Fault {
    return new Fault(why, this.path);
  }

  /** It is a map with no other fields. */
  only(...known: string[]): this {
    if (!isMapping(this.value)) throw this.fault(reason("Written.NotAMap", { fields: known }));
    const unknown = Object.keys(this.value).find((name) => !known.includes(name));
    if (unknown === undefined) return this;
    throw this.field(unknown).fault(reason("Written.UnknownField", { fields: known }));
  }

  required(): this {
    if (this.isGiven) return this;
    throw this.fault(reason("Written.MissingField", { field: String(this.path.at(-1)) }));
  }

  items(fewest = 0, most = Infinity): Written[] {
    const { value, path } = this;
    if (!Array.isArray(value)) throw this.fault(reason("Written.NotAList"));
    if (value.length < fewest) throw this.fault(reason("Written.TooShort", { count: fewest }));
    if (value.length > most) throw this.fault(reason("Written.TooLong", { limit: most }));
    return value.map((item, index) => new Written(item, [...path, index]));
  }

  text(): string {
    const { value } = this.required();
    if (typeof value === "string" && value.trim()) return value;
    throw this.fault(reason("Written.NotText"));
  }

  optionalText(): string | undefined {
    return this.isGiven ? this.text() : undefined;
  }
}
