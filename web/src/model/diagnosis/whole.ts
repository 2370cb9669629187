import { type Catalogue, reasonsIn, sentence } from "../../base/reason.ts";
import type { Diagnosis, Overview, PodDiagnosis } from "../../engine/diagnosis.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { PodKey } from "../../engine/trace.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Joins the answers for single pods, with a warning for each that could not be judged. */
export function wholeDiagnosis(
  overview: Overview,
  pods: (readonly [PodKey, PodDiagnosis])[],
  catalogue?: Catalogue,
): Diagnosis {
  const unjudged = pods.flatMap(([pod, { gaps }]) =>
    gaps
      .filter(({ decisive }) => decisive)
      .map(({ message: gap, command }) =>
        command
          ? reason("Outline.PodUnjudgedWithout", { pod, gap, command })
          : reason("Outline.PodUnjudged", { pod, gap }),
      ),
  );
  return {
    pods: Object.fromEntries(pods),
    ...overview,
    ...joinedWarnings(overview, {
      warnings: unjudged.map((warning) => sentence(warning, catalogue)),
      warningsData: unjudged,
    }),
  };
}
