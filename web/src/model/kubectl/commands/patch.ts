import type { Update } from "../../../engine/kubectl-protocol.ts";
import type { Manifest } from "../../../engine/scenario.ts";
import { FILENAME, PREVIEW, type Command } from "../command.ts";
import { fail, noSuchSubresource, unsupported } from "../failure.ts";
import { kindOf } from "../kinds.ts";
import { parseValue } from "../manifests.ts";
import { jsonPatch } from "../patches.ts";
import { findToChange, inBrief } from "../targets.ts";

export const patch: Command = {
  name: "patch",
  summary: "Change fields of an object",
  examples: [
    `node node-a -p '{"spec":{"unschedulable":true}}'`,
    `node node-a --subresource=status -p '{"status":{"allocatable":{"cpu":"8"}}}'`,
    `pod web --type=json -p '[{"op":"remove","path":"/spec/schedulingGates"}]'`,
  ],
  flags: [
    "-p, --patch=PATCH",
    "--type=strategic|merge|json",
    "--subresource=status|resize",
    "--patch-file=FILE",
    FILENAME,
    ...PREVIEW,
  ],
  hidesDryRun: true,
  takes: "any",
  async run(call) {
    const { flags } = call;
    const type = flags.text("type") ?? "strategic";
    if (type !== "json" && type !== "merge" && type !== "strategic")
      fail(`--type must be one of [json merge strategic], not "${type}"`);
    const file = flags.text("patch-file");
    const read = (path: string) =>
      call.home.read(path) ??
      fail(`unable to read patch file: open ${path}: no such file or directory`);
    const body = parseValue(
      (file ? read(file) : flags.text("patch")) ||
        fail("must specify --patch or --patch-file containing the contents of the patch"),
    );
    const subresource = subresourceOf(flags.text("subresource"));
    const objects = await findToChange(call, flags.args);
    const isResizable = (one: Manifest) => kindOf(call.kinds, one)?.subresources.includes("resize");
    if (subresource === "resize" && !objects.every(isResizable)) throw noSuchSubresource();
    const updateOf = (object: Manifest): Update =>
      type === "json" ? { type: "replace", patch: jsonPatch(object, body) } : { type, patch: body };
    const stepsThrough = (subresource: Update["subresource"]) =>
      Promise.all(
        objects.map(async (one) => call.cluster.stepsFor(one, { ...updateOf(one), subresource })),
      );
    const updates = await stepsThrough(subresource);
    const leftOut = subresource ? [] : await stepsThrough("status");
    await call.act(
      `${subresource === "resize" ? "Resize" : "Patch"} ${inBrief(objects)}`,
      updates.flat(),
    );
    for (const [index, object] of objects.entries()) {
      call.report(object, `patched${updates[index].length ? "" : " (no change)"}`);
      if (leftOut[index]?.length) {
        call.note("A status changes only with --subresource=status.");
      }
    }
  },
};

function subresourceOf(flag: string | undefined): Update["subresource"] {
  if (flag === "status" || flag === "resize") return flag;
  return flag ? unsupported(`--subresource=${flag}`) : undefined;
}
