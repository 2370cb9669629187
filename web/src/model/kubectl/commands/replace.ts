import type { Manifest, Step } from "../../../engine/scenario.ts";
import { FILES, PREVIEW, TIMEOUT, type Call, type Command } from "../command.ts";
import { fail, fromServer } from "../failure.ts";
import { map, nameOf } from "../json.ts";
import { identityOf, serverName } from "../kinds.ts";
import { readManifests, SERVER_FIELDS, stored } from "../manifests.ts";
import { inBrief } from "../targets.ts";
import { deletedLine, deleteSteps } from "./delete.ts";

export const replace: Command = {
  name: "replace",
  summary: "Replace objects with those of a file",
  examples: ["-f deployment.yaml", "--force -f pod.yaml"],
  flags: [...FILES, "--force", "--grace-period=N", TIMEOUT, "--wait", "--save-config", ...PREVIEW],
  async run(call) {
    const { flags } = call;
    const forces = flags.on("force");
    for (const flag of forces ? [] : ["grace-period", "timeout"])
      if (flags.text(flag)) fail(`--${flag} must have --force specified`);
    if (forces && call.dryRun) fail("--dry-run can not be used when --force is set");
    const filed = await readManifests(call, "replace");
    const manifests = filed.map(({ manifest }) => manifest);
    const existing = await stored(call, manifests);
    const live = manifests.map((one) => existing.get(identityOf(call.kinds, one)));
    const label = `Replace ${inBrief(manifests)}`;
    if (forces) {
      const old = [...new Set(live)].filter((one) => !!one);
      // One action, so that the old objects stay if the new ones are refused.
      await call.act(label, [...(await deleteSteps(call, old, 0)), { apply: manifests }]);
      for (const object of old) call.print(deletedLine(object, "deleted"));
    } else {
      const updates = filed.map(async ({ manifest, source }, index) => {
        const object = live[index];
        if (object) return replacementSteps(call, object, manifest);
        const name = serverName(await call.cluster.kindOf(manifest), nameOf(manifest));
        throw fromServer("NotFound", `error when replacing "${source}": ${name} not found`);
      });
      await call.act(label, (await Promise.all(updates)).flat());
    }
    for (const manifest of manifests) call.report(manifest, "replaced");
  },
};

/** The update that makes the object what the manifest says. */
export function replacementSteps(
  call: Call,
  object: Manifest,
  manifest: Manifest,
): Promise<Step[]> {
  const kept = Object.entries(map(object, "metadata")).filter(([key]) =>
    [...SERVER_FIELDS, "namespace"].includes(key),
  );
  const metadata = { ...Object.fromEntries(kept), ...map(manifest, "metadata") };
  return call.cluster.stepsFor(object, { type: "replace", patch: { ...manifest, metadata } });
}
