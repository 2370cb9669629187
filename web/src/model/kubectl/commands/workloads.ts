import type { Manifest } from "../../../engine/scenario.ts";
import { isNodeGroup } from "../../actions/node-group-forms.ts";
import { timestamp } from "../cluster.ts";
import { SELECTOR, type Call, type Command } from "../command.ts";
import { fail, noSuchSubresource } from "../failure.ts";
import { at, list, nameOf, nested, targetOf, text } from "../json.ts";
import { fullName, kindOf, serverName } from "../kinds.ts";
import { parsePairs } from "../manifests.ts";
import { find, findToChange, inBrief, refuseMissing } from "../targets.ts";

const SCALABLE = ["deployments", "replicasets", "statefulsets", "replicationcontrollers"];
const RESTARTABLE = ["deployments", "statefulsets", "daemonsets"];

async function refuse({ cluster }: Call, object: Manifest, why: string): Promise<never> {
  fail(`${serverName(await cluster.kindOf(object), nameOf(object))} ${why}`);
}

/** Where an object keeps the spec of its pods, if it has one. */
function podSpecPath(object: Manifest): string | undefined {
  if (object.kind === "Pod") return "spec";
  return at(object, "spec.template.spec") ? "spec.template.spec" : undefined;
}

export const scale: Command = {
  name: "scale",
  summary: "Set the number of a workload's replicas, or a node group's size",
  examples: ["deployment web --replicas=5"],
  flags: ["--replicas=N", "--current-replicas=N", SELECTOR, "--all"],
  takes: [...SCALABLE, "nodegroups"],
  async run(call) {
    const { flags } = call;
    const replicas = Number(flags.required("replicas"));
    if (replicas < 0) {
      fail("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0");
    }
    const [absent] = (await find(call, flags.args)).missing;
    if (absent)
      fail(`no objects passed to scale ${serverName(absent.kind, absent.name)} not found`);
    const objects = await findToChange(call, flags.args);
    const updates = await Promise.all(
      objects.map(async (object) => {
        const isGroup = isNodeGroup(object);
        if (!isGroup && !kindOf(call.kinds, object)?.subresources.includes("scale"))
          throw noSuchSubresource();
        const present = Number(text(object, isGroup ? "status.size" : "spec.replicas", "1"));
        const expected = flags.integer("current-replicas") ?? present;
        if (expected !== present) fail(`Expected replicas to be ${expected}, was ${present}`);
        if (!isGroup)
          return call.cluster.stepsFor(object, { type: "merge", patch: { spec: { replicas } } });
        const patch = { ...targetOf(object), merge: { spec: { size: replicas } } };
        return present === replicas ? [] : [{ patch }];
      }),
    );
    await call.act(`Scale ${inBrief(objects)} to ${replicas}`, updates.flat());
    for (const object of objects) call.print(`${fullName(object)} scaled`);
  },
};

export const setResources: Command = {
  name: "set resources",
  summary: "Set the requests and limits of a workload's containers",
  examples: ["deployment web --requests=cpu=500m,memory=1Gi"],
  flags: ["--requests=AMOUNTS", "--limits=AMOUNTS", "-c, --containers=NAME", SELECTOR, "--all"],
  takes: [...SCALABLE, "daemonsets"],
  async run(call) {
    const { flags } = call;
    const complaint = (pair: string) =>
      `Invalid argument syntax ${pair}, expected <resource>=<value>`;
    const sides = ["requests", "limits"].filter((side) => flags.list(side).length > 0);
    if (sides.length === 0) {
      fail("you must specify an update to requests or limits (in the form of --requests/--limits)");
    }
    const resources = Object.fromEntries(
      sides.map((side) => [side, parsePairs(flags.list(side), complaint)]),
    );
    const wanted = flags.text("containers") ?? "*";
    const objects = await findToChange(call, flags.args);
    const updates = await Promise.all(
      objects.map(async (object) => {
        const path = podSpecPath(object) ?? (await refuse(call, object, "has no pod template"));
        const containers = list(object, `${path}.containers`)
          .map((container) => ({ name: text(container, "name"), resources }))
          .filter(({ name }) => wanted === "*" || wanted === name);
        if (containers.length === 0) fail(`unable to find container named ${wanted}`);
        return call.cluster.stepsFor(object, {
          type: "strategic",
          patch: nested(path, { containers }),
        });
      }),
    );
    await call.act(`Set the resources of ${inBrief(objects)}`, updates.flat());
    for (const [index, object] of objects.entries()) {
      if (updates[index].length) call.print(`${fullName(object)} resource requirements updated`);
      else call.note(`${fullName(object)} has these already.`);
    }
  },
};

export const rolloutRestart: Command = {
  name: "rollout restart",
  summary: "Replace a workload's pods",
  examples: ["deployment/web"],
  flags: [SELECTOR],
  takes: RESTARTABLE,
  async run(call) {
    const found = await find(call, call.flags.args);
    refuseMissing(call, found);
    const key = "kubectl.kubernetes.io/restartedAt";
    const stamped = (object: Manifest, time: string) =>
      call.cluster.stepsFor(object, {
        type: "merge",
        patch: nested("spec.template.metadata.annotations", { [key]: time }),
      });
    const now = call.cluster.now();
    const updates = await Promise.all(
      found.objects.map(async (object) => {
        if (!RESTARTABLE.includes(kindOf(call.kinds, object)?.plural ?? ""))
          await refuse(call, object, "restarting is not supported");
        if (at(object, "spec.paused"))
          await refuse(call, object, "can't restart paused deployment (run rollout resume first)");
        // The simulated clock stands still between commands, and a second restart must differ.
        const step = await stamped(object, timestamp(now));
        return step.length ? step : stamped(object, timestamp(now + 1000));
      }),
    );
    await call.act(`Restart ${inBrief(found.objects)}`, updates.flat());
    if (found.objects.length === 0) call.warn("No resources found");
    for (const object of found.objects) call.print(`${fullName(object)} restarted`);
  },
};
