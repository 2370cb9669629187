import type { Manifest, Step } from "../../../../engine/scenario.ts";
import { FILENAME, SELECTOR, type Call, type Command } from "../../command.ts";
import { timestamp } from "../../event-object.ts";
import { fail } from "../../failure.ts";
import { at, nameOf, nested } from "../../json.ts";
import { kindOf, serverName } from "../../kinds.ts";
import { find, inBrief, noneFound, refuseMissing } from "../../targets.ts";

export const ROLLING = ["deployments", "statefulsets", "daemonsets"];

/** Without a name, a command of `rollout` is about all objects of the type. */
export async function findRolling(call: Call): Promise<Manifest[]> {
  const { flags } = call;
  if (flags.args.length === 0 && !flags.text("filename")) fail("required resource not specified");
  const found = await find(call, flags.args);
  refuseMissing(call, found);
  if (found.objects.length === 0) call.warn(noneFound(call, found.kinds));
  return found.objects;
}

export function rolls({ kinds }: Call, object: Manifest): boolean {
  return ROLLING.includes(kindOf(kinds, object)?.plural ?? "");
}

async function refuse({ cluster }: Call, object: Manifest, why: string): Promise<never> {
  fail(`${serverName(await cluster.kindOf(object), nameOf(object))} ${why}`);
}

function switching(
  [verb, outcome]: [string, string],
  summary: string,
  stepsFor: (call: Call, object: Manifest) => Promise<Step[]>,
): Command {
  return {
    name: `rollout ${verb.toLowerCase()}`,
    summary,
    examples: ["deployment/web"],
    flags: [SELECTOR, FILENAME],
    takes: ROLLING,
    async run(call) {
      const objects = await findRolling(call);
      const updates = await Promise.all(objects.map((object) => stepsFor(call, object)));
      await call.act(`${verb} ${inBrief(objects)}`, updates.flat());
      for (const object of objects) call.report(object, outcome);
    },
  };
}

const pausing = (paused: boolean) => async (call: Call, object: Manifest) => {
  if (object.kind !== "Deployment")
    await refuse(call, object, `${paused ? "pausing" : "resuming"} is not supported`);
  if (!!at(object, "spec.paused") === paused)
    await refuse(call, object, paused ? "is already paused" : "is not paused");
  return call.cluster.stepsFor(object, {
    type: "merge",
    patch: { spec: { paused: paused || null } },
  });
};

export const pause = switching(
  ["Pause", "paused"],
  "Stop a Deployment from rolling out changes",
  pausing(true),
);
export const resume = switching(
  ["Resume", "resumed"],
  "Let a paused Deployment go on",
  pausing(false),
);

export const restart = switching(
  ["Restart", "restarted"],
  "Replace a workload's pods",
  async (call, object) => {
    if (!rolls(call, object)) await refuse(call, object, "restarting is not supported");
    if (at(object, "spec.paused"))
      await refuse(call, object, "can't restart paused deployment (run rollout resume first)");
    const stamped = (time: number) =>
      call.cluster.stepsFor(object, {
        type: "merge",
        patch: nested("spec.template.metadata.annotations", {
          "kubectl.kubernetes.io/restartedAt": timestamp(time),
        }),
      });
    // The simulated clock stands still between commands, and a second restart must differ.
    const steps = await stamped(call.cluster.now());
    return steps.length ? steps : stamped(call.cluster.now() + 1000);
  },
);
