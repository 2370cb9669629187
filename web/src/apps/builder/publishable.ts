// A snippet goes into a public page, so it holds no more of a pasted dump than a link would.
import { checked } from "../../input/controls/check.ts";
import { keepListed } from "../../input/privacy/filter-work.ts";
import { isLessonText } from "../../input/lesson-text.ts";
import { readInput } from "../../input/read.ts";
import { scenarioYaml } from "../../model/sharing/exports.ts";
import { naming } from "../../model/store/release.ts";

export interface Publishable {
  yaml: string;
  /** The names of the fields that have lost something. */
  removed: string[];
}

/** The text as it was written, unless it has private values. Throws `InputError`. */
export function publishable(text: string, release?: string): Publishable {
  if (isLessonText(text)) return { yaml: text, removed: [] };
  const { scenario } = checked(readInput([{ content: text }]));
  const { clean, removed } = keepListed([scenario]);
  return { yaml: removed.length > 0 ? scenarioYaml(naming(clean[0], release)) : text, removed };
}
