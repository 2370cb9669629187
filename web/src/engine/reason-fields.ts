// Each sentence of ours in a reply has its data beside it. Kubernetes' own words have none.
import type { Operand } from "../base/reason.ts";

export type Operands = Record<string, Operand>;

/** For the sentence `why`: `whyCode` and `whyOperands`. */
export type ReasonOf<Field extends string> = Partial<Record<`${Field}Code`, string>> &
  Partial<Record<`${Field}Operands`, Operands>>;

/** For the list of sentences `warnings`: `warningsData`, in the same order. Absent if it is empty. */
export type ReasonsOf<Field extends string> = Partial<Record<`${Field}Data`, Operand[]>>;

type Warned = { warnings: string[] } & ReasonsOf<"warnings">;

/** One list of warnings from several. A sentence that has no data stands for itself there. */
export function joinedWarnings(...parts: Warned[]): Warned {
  const warnings = parts.flatMap((part) => part.warnings);
  const warningsData = parts.flatMap((part) => part.warningsData ?? part.warnings);
  return warnings.length > 0 ? { warnings, warningsData } : { warnings };
}
