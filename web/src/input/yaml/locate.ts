import type { Json } from "../../engine/scenario.ts";
import { Budget } from "../budget.ts";
import { type Path, type Range, Text } from "../text.ts";
import type { Fragment } from "./events.ts";
import { type Ranges, ValueBuilder } from "./value-builder.ts";

/**
 * Where a field of a fragment's value is written, or the nearest one above it that exists. No
 * positions are kept while reading, so the fragment is parsed again.
 */
export function rangeOfField(text: Text, fragment: Fragment, path: Path): Range | undefined {
  const ranges: Ranges = new Map();
  const scratch = new Text(text.name, text.content); // Takes the repeated warnings.
  const context = { budget: new Budget(), anchors: new Map(), ranges };
  let value = new ValueBuilder(scratch, fragment, [], context).build();
  let range: Range | undefined;
  for (const key of path) {
    const entry = ranges.get(value)?.get(key);
    if (!entry) break;
    range = entry.end - entry.start > 1 ? entry : text.restOfLine(entry.start);
    value = (value as Record<string, Json>)[key];
  }
  return range;
}
