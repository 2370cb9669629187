import type { Diagnosis, Overview, PodDiagnosis } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";

/** Joins the answers for single pods, with a warning for each that could not be judged. */
export function wholeDiagnosis(
  overview: Overview,
  pods: (readonly [PodKey, PodDiagnosis])[],
): Diagnosis {
  const unjudged = pods.flatMap(([pod, { gaps }]) =>
    gaps
      .filter(({ decisive }) => decisive)
      .map(
        ({ message, command }) =>
          `Pod ${pod} cannot be judged. ${message}${command && ` Add the output of: ${command}`}`,
      ),
  );
  return {
    pods: Object.fromEntries(pods),
    ...overview,
    warnings: [...overview.warnings, ...unjudged],
  };
}
