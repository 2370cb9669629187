import type { Manifest, Step } from "../../engine/scenario.ts";
import type { ObjectName, TraceRecord } from "../../engine/trace.ts";
import { fields } from "../../input/values.ts";
import type { Run } from "./run.ts";

/**
 * The steps that have begun at a beat, without the manifests and patches that the API server
 * refused. Each is at the index of its number: step 0 applies the scenario's cluster.
 */
export function acceptedSteps({ scenario, beats }: Run, beat: number): Step[] {
  const steps: Step[] = [{ apply: scenario.cluster }, ...(scenario.steps ?? [])];
  return steps.slice(0, beats[beat].step + 1).map((step, number) => {
    if (!step.refused) return step;
    const records = beats.flatMap((one) => (one.step === number ? one.records : []));
    return withoutRefused(step, records);
  });
}

function withoutRefused(step: Step, records: TraceRecord[]): Step {
  const ofUser = (type: "refusal" | "object") =>
    records.flatMap((one) => (one.type === type && one.actor === "user" ? [one.object] : []));
  const refused = ofUser("refusal");
  const { apply, patch, ...rest } = step;
  if (refused.length === 0) return step;
  if (apply) {
    const isAccepted = (manifest: Manifest) => !refused.some((one) => isNamed(manifest, one));
    return { ...rest, apply: [apply].flat().filter(isAccepted) };
  }
  if (!patch || ofUser("object").length === 0) return rest;
  // Something was stored, so only the second request, for the status, was refused.
  const { status, ...merge } = patch.merge;
  return { ...rest, patch: { ...patch, merge } };
}

function isNamed(manifest: Manifest, { kind, name, namespace }: ObjectName): boolean {
  const metadata = fields(manifest.metadata);
  return (
    manifest.kind === kind &&
    (metadata.name || metadata.generateName || "") === name &&
    (!namespace || (metadata.namespace || "default") === namespace)
  );
}
