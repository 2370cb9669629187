import type { Json, Manifest, Step } from "../../../engine/scenario.ts";
import { fields } from "../../../input/values.ts";
import { FILENAME, type Command } from "../command.ts";
import { at, map, nameOf } from "../json.ts";
import { fullName } from "../kinds.ts";
import { identityOf, readManifests, stored } from "../manifests.ts";
import { mergePatch, strategicPatch, withRemovals } from "../patches.ts";
import { inBrief } from "../targets.ts";
import { updateStep } from "../update.ts";

export const apply: Command = {
  name: "apply",
  summary: "Create or update objects from a here-document",
  examples: ["-f - <<EOF"],
  flags: [FILENAME],
  async run(call) {
    const manifests = await readManifests(call, "apply");
    const existing = await stored(call, manifests);
    const applied = lastApplied(call.cluster.stepsSoFar());
    const fresh: Manifest[] = [];
    const updates: Step[] = [];
    const outcomes = call.cluster.redacted(manifests).map((manifest, index) => {
      const live = existing.get(identityOf(manifest));
      if (!live) {
        fresh.push(manifests[index]);
        return `${fullName(manifest)} created`;
      }
      if (updateStep(live, mergePatch(live, manifest), "status").length) {
        call.note(`The status of ${fullName(live)} stays; patch it with --subresource=status.`);
      }
      // It sets what the manifest says, removes what only the last one said, and leaves the rest.
      const patch = withRemovals(writable(applied.get(identityOf(live))), writable(manifest));
      const [step] = updateStep(live, strategicPatch(live, patch));
      if (step) updates.push({ ...step, note: noteFor(nameOf(live)) });
      if (step && manifest !== manifests[index]) {
        call.note(`Private values in ${fullName(live)} were replaced with stand-ins.`);
      }
      return `${fullName(manifest)} ${step ? "configured" : "unchanged"}`;
    });
    const steps = [...(fresh.length ? [{ apply: fresh }] : []), ...updates];
    await call.act(`Apply ${inBrief(manifests)}`, steps);
    call.print(outcomes.join("\n"));
  },
};

function noteFor(name: string): string {
  return `Apply ${name}`;
}

/**
 * kubectl keeps the last manifest in an annotation, which would copy private values into the
 * scenario. The scenario itself tells as much: what it applied, and this command's patches since.
 */
function lastApplied(steps: Step[]): Map<string, Json> {
  const applied = new Map<string, Json>();
  for (const { apply, patch, note } of steps) {
    for (const manifest of [apply ?? []].flat()) {
      // Nobody wrote the fields of an object from a dump.
      applied.set(identityOf(manifest), at(manifest, "metadata.uid") ? {} : manifest);
    }
    if (!patch || note !== noteFor(patch.name)) continue;
    const { kind, merge, ...metadata } = patch;
    const identity = identityOf({ kind, metadata });
    const merged = kind === "Pod" ? strategicPatch : mergePatch;
    applied.set(identity, merged(applied.get(identity), merge));
  }
  return applied;
}

function writable(manifest: Json | undefined): Manifest {
  const { status, ...rest } = fields(manifest);
  const { namespace, uid, resourceVersion, creationTimestamp, ...metadata } = map(rest, "metadata");
  // Present even if empty, so that the labels and annotations of others survive their removal.
  return { ...rest, metadata: { labels: {}, annotations: {}, ...metadata } };
}
