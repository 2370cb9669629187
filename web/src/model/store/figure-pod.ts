// Only a run can tell whether the pod that a figure is to follow exists: controllers name most.
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { PodKey, TraceRecord } from "../../engine/trace.ts";
import { isNamed } from "./focus.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** A warning, unless one of the pods has that name. */
export function missingPod(name: string | undefined, pods: PodKey[]): Reason | undefined {
  if (!name || pods.some((key) => isNamed(key, name))) return undefined;
  return reason("Store.NoFigurePod", { name });
}

/** Those that are gone by the end are among them. */
export function podsIn(records: TraceRecord[]): PodKey[] {
  return records.flatMap((record) => {
    if (record.type !== "object") return ("pod" in record && record.pod) || [];
    const { kind, namespace, name } = record.object;
    return kind === "Pod" ? `${namespace}/${name}` : [];
  });
}
