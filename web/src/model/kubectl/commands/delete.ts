import type { Manifest, Step } from "../../../engine/scenario.ts";
import {
  DRY_RUN,
  dryRunSuffix,
  EVERYWHERE,
  FILES,
  SELECTOR,
  TIMEOUT,
  type Call,
  type Command,
} from "../command.ts";
import { fail, fromServer, unsupported } from "../failure.ts";
import { controllerOf, nameOf, namespaceOf, targetOf } from "../json.ts";
import { fullName, kindOf, serverName, singularName } from "../kinds.ts";
import { findToChange, inBrief } from "../targets.ts";

const FORCED =
  "Warning: Immediate deletion does not wait for confirmation that the running resource has been " +
  "terminated. The resource may continue to run on the cluster indefinitely.";

export const remove: Command = {
  name: "delete",
  summary: "Delete objects",
  examples: ["pod web", "pods -l app=web --grace-period=0 --force", "-f pod.yaml"],
  flags: [
    SELECTOR,
    "--field-selector=FIELDS",
    "--all",
    EVERYWHERE,
    ...FILES,
    "--grace-period=N",
    "--force",
    "--now",
    "--wait",
    TIMEOUT,
    "--cascade[=background|foreground]",
    DRY_RUN,
    "-o, --output=name",
    "--ignore-not-found",
  ],
  takes: "any",
  async run(call) {
    const { flags } = call;
    if (![undefined, "name"].includes(flags.text("output"))) fail('only "-o name" is supported');
    if (flags.text("cascade") === "orphan" || flags.text("cascade") === "false")
      unsupported("--cascade=orphan", "An object's dependants always go with it.");
    const objects = await findToChange(call, flags.args, "deleting");
    const asked = flags.on("now") ? 1 : (flags.integer("grace-period") ?? -1);
    // Only --force makes it immediate; without it, kubectl takes 0 for 1.
    const seconds = flags.on("force") ? Math.max(asked, 0) : asked || 1;
    await call.act(`Delete ${inBrief(objects)}`, await deleteSteps(call, objects, seconds));
    if (seconds === 0) call.warn(FORCED);
    const lineOf = (object: Manifest) =>
      deletedLine(object, seconds === 0 ? "force deleted" : "deleted") + dryRunSuffix(call);
    call.print(objects.map(flags.text("output") ? fullName : lineOf).join("\n"));
  },
};

export function deletedLine(object: Manifest, verb: string): string {
  const where = namespaceOf(object) && ` from ${namespaceOf(object)} namespace`;
  return `${singularName(object)} "${nameOf(object)}" ${verb}${where}`;
}

export async function deleteSteps(call: Call, objects: Manifest[], seconds: number) {
  const kept = objects.find((one) => kindOf(call.kinds, one)?.undeletable.includes(nameOf(one)));
  if (kept) {
    const name = serverName(await call.cluster.kindOf(kept), nameOf(kept));
    const reason = `this ${singularName(kept)} may not be deleted`;
    throw fromServer("Forbidden", `${name} is forbidden: ${reason}`);
  }
  return dependantsFirst(objects).map((object) => deleteStep(object, seconds));
}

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
