import type { Manifest } from "../../../engine/scenario.ts";
import { FILES, PREVIEW, type Call, type Command } from "../command.ts";
import { fromServer, unsupported } from "../failure.ts";
import { nameOf } from "../json.ts";
import { identityOf, serverName } from "../kinds.ts";
import { readManifests, stored } from "../manifests.ts";
import { inBrief } from "../targets.ts";

/** The page always knows what was applied last, so `--save-config` has nothing to do. */
export const CREATING = [...PREVIEW, "--save-config"];

const UNMODELLED = /^((cluster)?role(binding)?|ing(ress)?|token|secret)$/;

export const create: Command = {
  name: "create",
  summary: "Create objects from a file, or generate one",
  examples: ["-f pod.yaml", "-f - <<EOF"],
  flags: [...FILES, ...CREATING],
  async run(call) {
    const { args } = call.flags;
    if (UNMODELLED.test(args[0] ?? ""))
      unsupported(
        `kubectl create ${args.slice(0, args[0] === "secret" ? 2 : 1).join(" ")}`,
        "kubectl create --help lists what it can make.",
      );
    const filed = await readManifests(call, "create");
    const manifests = filed.map(({ manifest }) => manifest);
    await submit(call, manifests, (taken, index) => {
      throw fromServer("AlreadyExists", `error when creating "${filed[index].source}": ${taken}`);
    });
    for (const manifest of manifests) call.report(manifest, "created");
  },
};

/** `refuse` is given the server's words for an object that exists, and its index. */
export async function submit(
  call: Call,
  objects: Manifest[],
  refuse: (taken: string, index: number) => never,
): Promise<void> {
  if (call.dryRun === "client") return;
  const taken = new Set((await stored(call, objects)).keys());
  for (const [index, object] of objects.entries()) {
    if (nameOf(object) && taken.has(identityOf(call.kinds, object)))
      refuse(
        `${serverName(await call.cluster.kindOf(object), nameOf(object))} already exists`,
        index,
      );
    taken.add(identityOf(call.kinds, object));
  }
  await call.act(`Create ${inBrief(objects)}`, [{ apply: objects }]);
}
