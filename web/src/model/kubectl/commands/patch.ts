import type { Manifest } from "../../../engine/scenario.ts";
import { keptPatch } from "../../../input/privacy/filter-work.ts";
import type { Command } from "../command.ts";
import { fail, fromServer, unsupported } from "../failure.ts";
import { fullName } from "../kinds.ts";
import { parseValue } from "../manifests.ts";
import { jsonPatch, mergePatch, strategicPatch } from "../patches.ts";
import { findToChange, inBrief } from "../targets.ts";
import { updateStep } from "../update.ts";

const TYPES = new Map(
  Object.entries({ json: jsonPatch, merge: mergePatch, strategic: strategicPatch }),
);

export const patch: Command = {
  name: "patch",
  summary: "Change fields of an object",
  examples: [
    `node node-a -p '{"spec":{"unschedulable":true}}'`,
    `node node-a --subresource=status -p '{"status":{"allocatable":{"cpu":"8"}}}'`,
    `pod web --type=json -p '[{"op":"remove","path":"/spec/schedulingGates"}]'`,
  ],
  flags: ["-p, --patch=PATCH", "--type=strategic|merge|json", "--subresource=status|resize"],
  takes: "any",
  async run(call) {
    const { flags } = call;
    const [type = "strategic", subresource] = [flags.text("type"), flags.text("subresource")];
    const patched =
      TYPES.get(type) ?? fail(`--type must be one of [json merge strategic], not "${type}"`);
    const body = parseValue(
      flags.text("patch") ||
        fail("must specify --patch or --patch-file containing the contents of the patch"),
    );
    if (subresource && !["status", "resize"].includes(subresource))
      unsupported(`--subresource=${subresource}`);
    const objects = await findToChange(call, flags.args);
    if (subresource === "resize" && objects.some(({ kind }) => kind !== "Pod")) {
      throw fromServer("NotFound", "the server could not find the requested resource");
    }
    // Stored objects have stand-ins, so a patch needs them too, to meet the items that it names.
    const bodyFor = ({ kind }: Manifest) => (type === "json" ? body : keptPatch(kind, body));
    const results = objects.map((object) => patched(object, bodyFor(object)));
    const updates = objects.map((object, index) => updateStep(object, results[index], subresource));
    await call.act(
      `${subresource === "resize" ? "Resize" : "Patch"} ${inBrief(objects)}`,
      updates.flat(),
    );
    for (const [index, object] of objects.entries()) {
      call.print(`${fullName(object)} patched${updates[index].length ? "" : " (no change)"}`);
      if (!subresource && updateStep(object, results[index], "status").length) {
        call.note("A status changes only with --subresource=status.");
      }
    }
  },
};
