import type { Json, Manifest } from "../../../engine/scenario.ts";
import { CHOOSERS, PREVIEW, type Call, type Command } from "../command.ts";
import { fail } from "../failure.ts";
import { at, list, map, nameOf, nested, text } from "../json.ts";
import { fullName, kindOf } from "../kinds.ts";
import { parseAmounts, parsePairs } from "../manifests.ts";
import { findToChange, inBrief } from "../targets.ts";
import { splitChanges } from "./label.ts";

export const WITH_PODS = [
  "deployments",
  "statefulsets",
  "daemonsets",
  "replicasets",
  "cronjobs",
  "pods",
];
export const CONTAINERS = "-c, --containers=NAME";

const POD_SPECS = ["spec.template.spec", "spec.jobTemplate.spec.template.spec"];

/** Where an object keeps the spec of its pods. */
export function podSpecPath(call: Call, object: Manifest): string {
  const path = object.kind === "Pod" ? "spec" : POD_SPECS.find((one) => at(object, one));
  const cause = `the object is not a pod or does not have a pod template: *v1.${text(object, "kind")}`;
  return path ?? fail(`${shortName(call, object)} ${cause}`);
}

/** `deployments/web`. */
export function shortName({ kinds }: Call, object: Manifest): string {
  return `${kindOf(kinds, object)?.plural}/${nameOf(object)}`;
}

/** Those that `-c` chooses. */
export function chosenContainers({ flags }: Call, podSpec: Manifest, group = "containers"): Json[] {
  const wanted = flags.text("containers") ?? "*";
  return list(podSpec, group).filter((one) => wanted === "*" || wanted === at(one, "name"));
}

/** `patchOf` gives a strategic patch of a pod's spec. An object that stays the same gets no line. */
export async function setInPods(
  call: Call,
  names: string[],
  { what, outcome }: { what: string; outcome: string },
  patchOf: (podSpec: Manifest, object: Manifest) => Manifest,
): Promise<void> {
  const objects = await findToChange(call, names);
  const updates = await Promise.all(
    objects.map(async (object) => {
      const path = podSpecPath(call, object);
      const patch = nested(path, patchOf(map(object, path), object));
      return call.cluster.stepsFor(object, { type: "strategic", patch });
    }),
  );
  await call.act(`Set the ${what} of ${inBrief(objects)}`, updates.flat());
  for (const [index, object] of objects.entries()) {
    if (updates[index].length) call.report(object, `${outcome} updated`);
    else call.note(`${fullName(object)} has not changed.`);
  }
}

export const setImage: Command = {
  name: "set image",
  summary: "Set the images of containers",
  examples: ["deployment/web nginx=nginx:1.27", "daemonset logs '*=shipper:2'"],
  flags: [...CHOOSERS, "--record", ...PREVIEW],
  takes: WITH_PODS,
  async run(call) {
    const [names, changes] = splitChanges(call.flags.args, /=/);
    const images = parsePairs(
      changes,
      (word) => `all resources must be specified before image changes: ${word}`,
    );
    if (changes.length === 0) {
      if (names.length > 1) await findToChange(call, names);
      fail("at least one image update is required", "Write CONTAINER=IMAGE.");
    }
    await setInPods(call, names, { what: "image", outcome: "image" }, (podSpec) => {
      const groups = ["initContainers", "containers"].filter(
        (group) => list(podSpec, group).length,
      );
      const namesIn = (group: string) => list(podSpec, group).map((one) => text(one, "name"));
      const all = groups.flatMap(namesIn);
      const unknown = Object.keys(images).find((name) => name !== "*" && !all.includes(name));
      if (unknown)
        fail(`unable to find container named "${unknown}"`, `It has: ${all.join(", ")}.`);
      const changed = (name: string) => {
        const image = Object.hasOwn(images, name) ? images[name] : images["*"];
        return { name, ...(image !== undefined && { image }) };
      };
      return Object.fromEntries(groups.map((group) => [group, namesIn(group).map(changed)]));
    });
    if (call.flags.on("record"))
      call.note(
        "--record is deprecated, and does nothing here. Annotate kubernetes.io/change-cause.",
      );
  },
};

export const setResources: Command = {
  name: "set resources",
  summary: "Set the requests and limits of containers",
  examples: ["deployment web --requests=cpu=500m,memory=1Gi"],
  flags: ["--requests=AMOUNTS", "--limits=AMOUNTS", CONTAINERS, ...CHOOSERS, ...PREVIEW],
  takes: WITH_PODS,
  run(call) {
    const { flags } = call;
    const sides = ["requests", "limits"].filter((side) => flags.list(side).length > 0);
    if (sides.length === 0) {
      fail("you must specify an update to requests or limits (in the form of --requests/--limits)");
    }
    const resources = Object.fromEntries(
      sides.map((side) => [side, parseAmounts(flags.list(side))]),
    );
    const words = { what: "resources", outcome: "resource requirements" };
    return setInPods(call, flags.args, words, (podSpec) => {
      const patches = ["initContainers", "containers"].flatMap((group) => {
        const chosen = chosenContainers(call, podSpec, group);
        return chosen.length
          ? [[group, chosen.map((one) => ({ name: text(one, "name"), resources }))] as const]
          : [];
      });
      if (patches.length === 0) fail(`unable to find container named ${flags.text("containers")}`);
      return Object.fromEntries(patches);
    });
  },
};

export const setServiceAccount: Command = {
  name: "set serviceaccount",
  aliases: ["set sa"],
  summary: "Set the service account of a workload's pods",
  examples: ["deployment web robot"],
  flags: [...CHOOSERS, ...PREVIEW],
  takes: WITH_PODS,
  run(call) {
    const { args } = call.flags;
    const serviceAccountName = args.at(-1) ?? fail("serviceaccount is required");
    const words = { what: "service account", outcome: "serviceaccount" };
    return setInPods(call, args.slice(0, -1), words, () => ({ serviceAccountName }));
  },
};

export const setSelector: Command = {
  name: "set selector",
  summary: "Set the selector of a Service",
  examples: ["service web app=web,tier=front"],
  flags: [...CHOOSERS, ...PREVIEW],
  takes: ["services"],
  async run(call) {
    const [names, [written]] = splitChanges(call.flags.args, /=/);
    if (!written) fail("one selector is required");
    const selector = parsePairs(written.split(","), (pair) => `"${pair}" is not key=value`);
    const services = await findToChange(call, names);
    if (services.some(({ kind }) => kind !== "Service"))
      fail("setting a selector is only supported for Services");
    const updates = services.map((one) =>
      call.cluster.stepsFor(one, {
        type: "replace",
        patch: { ...one, spec: { ...map(one, "spec"), selector } },
      }),
    );
    await call.act(`Set the selector of ${inBrief(services)}`, (await Promise.all(updates)).flat());
    for (const service of services) call.report(service, "selector updated");
  },
};
