import type { Manifest, Step } from "../../../engine/scenario.ts";
import { EVERYWHERE, FILENAME, SELECTOR, type Call, type Command } from "../command.ts";
import { fromServer } from "../failure.ts";
import { controllerOf, nameOf, namespaceOf, targetOf } from "../json.ts";
import { identityOf, kindOf, serverName, singularName } from "../kinds.ts";
import { readManifests, stored } from "../manifests.ts";
import { findToChange, inBrief, refuseMissing } from "../targets.ts";

const FORCED =
  "Warning: Immediate deletion does not wait for confirmation that the running resource has been " +
  "terminated. The resource may continue to run on the cluster indefinitely.";

export const remove: Command = {
  name: "delete",
  summary: "Delete objects",
  examples: ["pod web", "pods -l app=web --grace-period=0 --force", "node/node-a"],
  flags: [
    SELECTOR,
    "--field-selector=FIELDS",
    "--all",
    EVERYWHERE,
    FILENAME,
    "--grace-period=N",
    "--force",
    "--now",
    "--wait",
    "--ignore-not-found",
  ],
  takes: "any",
  async run(call) {
    const { flags } = call;
    const objects = await (flags.text("filename")
      ? fromInput(call)
      : findToChange(call, flags.args));
    const kept = objects.find((one) => kindOf(call.kinds, one)?.undeletable.includes(nameOf(one)));
    if (kept) {
      const name = serverName(await call.cluster.kindOf(kept), nameOf(kept));
      const reason = `this ${singularName(kept)} may not be deleted`;
      throw fromServer("Forbidden", `${name} is forbidden: ${reason}`);
    }
    const asked = flags.on("now") ? 1 : (flags.integer("grace-period") ?? -1);
    // Only --force makes it immediate; without it, kubectl takes 0 for 1.
    const seconds = flags.on("force") ? Math.max(asked, 0) : asked || 1;
    const steps = dependantsFirst(objects).map((object) => deleteStep(object, seconds));
    await call.act(`Delete ${inBrief(objects)}`, steps);
    if (seconds === 0) call.warn(FORCED);
    const lines = objects.map((object) => {
      const where = namespaceOf(object) && ` from ${namespaceOf(object)} namespace`;
      const verb = seconds === 0 ? "force deleted" : "deleted";
      return `${singularName(object)} "${nameOf(object)}" ${verb}${where}`;
    });
    call.print(lines.join("\n"));
  },
};

/** With negative `seconds`, a pod has its own grace period. */
export function deleteStep(object: Manifest, seconds: number): Step {
  const grace = seconds < 0 ? { graceful: true } : { gracePeriodSeconds: seconds };
  return { delete: { ...targetOf(object), ...(object.kind === "Pod" && seconds !== 0 && grace) } };
}

/** A step may not name an object that has already gone with its owner or its namespace. */
function dependantsFirst(objects: Manifest[]): Manifest[] {
  const rank = (object: Manifest) => {
    if (object.kind === "Pod") return 0;
    return controllerOf(object) ? 1 : object.kind === "Namespace" ? 3 : 2;
  };
  return objects.toSorted((a, b) => rank(a) - rank(b));
}

async function fromInput(call: Call): Promise<Manifest[]> {
  const manifests = await readManifests(call, "delete");
  const existing = await stored(call, manifests);
  const missing = manifests
    .filter((one) => !existing.has(identityOf(call.kinds, one)))
    .map(async (one) => ({ kind: await call.cluster.kindOf(one), name: nameOf(one) }));
  refuseMissing(call, { missing: await Promise.all(missing) });
  return [...new Set(manifests.map((one) => existing.get(identityOf(call.kinds, one))))].filter(
    (one) => !!one,
  );
}
