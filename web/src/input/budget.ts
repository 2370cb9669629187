import type { Json } from "../engine/scenario.ts";
import { InputError } from "./input-error.ts";
import { MAX_ALIAS_LENGTH, MAX_OBJECTS, TOO_MANY_OBJECTS } from "./limits.ts";
import { isMapping } from "./values.ts";

/** What is left of the limits that all texts of one input share. */
export class Budget {
  aliasLength = MAX_ALIAS_LENGTH;
  #objects = MAX_OBJECTS;

  /** Refuses objects that are still to be parsed, if there are too many. */
  expectObjects(count: number, source: string | undefined): void {
    if (count > this.#objects) throw new InputError(TOO_MANY_OBJECTS, { source });
  }

  /** A list counts for its items. */
  spendObjects(value: Json, source: string | undefined): void {
    const items = isMapping(value) ? value.items : value;
    if (Array.isArray(items) && items.length > 0) {
      for (const item of items) this.spendObjects(item, source);
    } else {
      this.expectObjects(1, source);
      this.#objects--;
    }
  }
}
