import type { Manifest, Step } from "../../../engine/scenario.ts";
import { FILES, PREVIEW, type Call, type Command } from "../command.ts";
import { at, map } from "../json.ts";
import { fullName, identityOf } from "../kinds.ts";
import { readManifests, stored } from "../manifests.ts";
import { inBrief } from "../targets.ts";

export const apply: Command = {
  name: "apply",
  summary: "Create or update objects from a file",
  examples: ["-f pod.yaml", "-f - <<EOF"],
  flags: [...FILES, ...PREVIEW],
  async run(call) {
    const manifests = (await readManifests(call, "apply")).map(({ manifest }) => manifest);
    const existing = await stored(call, manifests);
    const applied = appliedSoFar(call);
    const fresh: Manifest[] = [];
    const updates: Step[] = [];
    const outcomes: string[] = [];
    for (const manifest of manifests) {
      const identity = identityOf(call.kinds, manifest);
      const live = existing.get(identity);
      const step = live && (await reapply(call, live, manifest, applied.get(identity)));
      if (!live) fresh.push(manifest);
      if (step) updates.push(step);
      outcomes.push(step ? "configured" : live ? "unchanged" : "created");
    }
    const steps = [...(fresh.length ? [{ apply: fresh }] : []), ...updates];
    await call.act(`Apply ${inBrief(manifests)}`, steps);
    for (const [index, manifest] of manifests.entries()) call.report(manifest, outcomes[index]);
  },
};

/** It sets what the manifest says, removes what only the last one said, and leaves the rest. */
async function reapply(
  { cluster, note }: Call,
  live: Manifest,
  manifest: Manifest,
  applied: Manifest[] = [],
): Promise<Step | undefined> {
  const status = await cluster.stepsFor(live, {
    type: "merge",
    patch: manifest,
    subresource: "status",
  });
  if (status.length)
    note(`The status of ${fullName(live)} stays; patch it with --subresource=status.`);
  const [step] = await cluster.stepsFor(live, {
    type: "apply",
    patch: writable(manifest),
    applied,
  });
  return (
    step?.patch && { patch: { ...step.patch, fromApply: true }, note: `Apply ${step.patch.name}` }
  );
}

/**
 * kubectl keeps the last manifest in an annotation, which would copy private values into the
 * scenario. The scenario itself tells as much: what it applied, and this command's patches since.
 */
function appliedSoFar(call: Call): Map<string, Manifest[]> {
  const applied = new Map<string, Manifest[]>();
  for (const { apply, patch } of call.cluster.stepsSoFar()) {
    for (const manifest of [apply ?? []].flat()) {
      // Nobody wrote the fields of an object from a dump.
      applied.set(
        identityOf(call.kinds, manifest),
        at(manifest, "metadata.uid") ? [] : [writable(manifest)],
      );
    }
    if (!patch?.fromApply) continue;
    const { kind, name, namespace = "default", merge } = patch;
    const identity = identityOf(call.kinds, { kind, metadata: { name, namespace } });
    applied.set(identity, [...(applied.get(identity) ?? []), merge]);
  }
  return applied;
}

function writable(manifest: Manifest): Manifest {
  const { status, ...rest } = manifest;
  const { namespace, uid, resourceVersion, creationTimestamp, ...metadata } = map(rest, "metadata");
  // Present even if empty, so that the labels and annotations of others survive their removal.
  return { ...rest, metadata: { labels: {}, annotations: {}, ...metadata } };
}
