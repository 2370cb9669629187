// The YAML dialog's text may be a dump or a Secret, so it is never stored unread.
import type { Scenario } from "../../engine/scenario.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { toYaml } from "../actions/commands.ts";
import { isPlain } from "./plain.ts";

/**
 * What may be stored of a text that reads as `scenario`: the text itself if it says nothing that
 * saved work would not, and otherwise the fields that saved work would hold.
 */
export function storableText(text: string, scenario: Scenario): string {
  const {
    clean: [clean],
    removed,
  } = keepListed([scenario]);
  const areObjects = isPlain(clean) && !clean.scheduler && Array.isArray(clean.cluster);
  const kept = (areObjects ? (clean.cluster ?? []) : [clean]).map(toYaml).join("---\n");
  if (removed.length > 0) return kept;
  // Comments, and values that a repeated key replaces, are in the text alone.
  const allowed = new Set(wordsIn(kept));
  return wordsIn(text).every((word) => allowed.has(word)) ? text : kept;
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}
