// The YAML dialog's text may be a dump or a Secret, so it is never stored unread.
import type { Scenario } from "../../engine/scenario.ts";
import { isPlain } from "../../input/plain.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { toYaml } from "../actions/commands.ts";

/**
 * What may be stored of a text that reads as `scenario`: the text itself if it says nothing that
 * saved work would not, and otherwise the fields that saved work would hold.
 */
export function storableText(text: string, scenario: Scenario): string {
  const {
    clean: [clean],
    removed,
  } = keepListed([scenario]);
  const { newestByDefault, cluster = [], scheduler } = clean;
  // Plain objects stay plain, since a scenario has another default release.
  const objects = scheduler ? [...cluster, scheduler] : cluster;
  const kept = (newestByDefault && isPlain(clean) ? objects : [clean]).map(toYaml).join("---\n");
  if (removed.length > 0) return kept;
  // Comments, and values that a repeated key replaces, are in the text alone.
  const allowed = new Set(wordsIn(kept));
  return wordsIn(text).every((word) => allowed.has(word)) ? text : kept;
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}
