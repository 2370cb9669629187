import type { View } from "../../../engine/protocol.ts";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { EVERYWHERE, FILENAME, SELECTOR, type Call, type Command } from "../command.ts";
import { describeNodeGroup } from "../describe/node-group.ts";
import { describeNode } from "../describe/node.ts";
import { describeAnything, OTHERS } from "../describe/others.ts";
import { section, type Describer, type Surroundings } from "../describe/parts.ts";
import { describePod } from "../describe/pod.ts";
import { WORKLOADS } from "../describe/workloads.ts";
import { at, nameOf, text } from "../json.ts";
import { align } from "../print/layout.ts";
import { byLastSeen, eventAge } from "../print/status.ts";
import { find, noneFound, refuseMissing, type Found } from "../targets.ts";

const DESCRIBERS: Record<string, Describer> = {
  Pod: describePod,
  Node: describeNode,
  NodeGroup: describeNodeGroup,
  ...WORKLOADS,
  ...OTHERS,
};

const WITHOUT_EVENTS = ["ResourceQuota", "LimitRange", "Namespace", "Secret"];

/** Each description looks through every pod or event, and nobody reads more than this. */
const MOST_DESCRIBED = 100;

export const describe: Command = {
  name: "describe",
  summary: "Show objects in detail, with their events",
  examples: ["pod web", "nodes"],
  flags: [EVERYWHERE, SELECTOR, FILENAME, "--show-events"],
  takes: "any",
  readsOnly: true,
  async run(call) {
    const found = await orByPrefix(call, await find(call, call.flags.args));
    const around = surroundings(call);
    const hidesEvents = !!call.flags.text("show-events") && !call.flags.on("show-events");
    const descriptions: string[] = [];
    for (const object of found.objects.slice(0, MOST_DESCRIBED)) {
      const lines = await (DESCRIBERS[text(object, "kind")] ?? describeAnything)(object, around);
      descriptions.push(align([...lines, ...(hidesEvents ? [] : await events(object, around))], 2));
    }
    call.print(descriptions.join("\n\n\n"));
    if (found.objects.length > MOST_DESCRIBED) {
      call.note(
        `These are the first ${MOST_DESCRIBED} of ${found.objects.length}; name the others.`,
      );
    }
    if (!found.named && found.objects.length === 0) call.warn(noneFound(call, found.kinds));
    refuseMissing(call, found);
  },
};

/** `describe pod web` also stands for the pods whose names start so. */
async function orByPrefix(call: Call, found: Found): Promise<Found> {
  if (found.objects.length > 0 || found.missing.length !== 1) return found;
  const [{ kind, name = "", source }] = found.missing;
  if (source) return found;
  const all = await find(call, [kind.plural]);
  const objects = all.objects.filter((object) => nameOf(object).startsWith(name));
  return objects.length ? { ...all, objects } : found;
}

function surroundings({ cluster }: Call): Surroundings {
  const lists: Record<string, Promise<Manifest[]>> = {};
  let view: Promise<View> | undefined;
  return {
    now: cluster.now(),
    all: (kind) => (lists[kind] ??= cluster.objects({ kind })),
    view: () => (view ??= cluster.view()),
    nodeGroups: () => cluster.nodeGroups(),
  };
}

/** By the event's reason. Any other is the scheduler's. */
const SOURCES: Record<string, (object: Manifest) => string> = {
  FailedCreate: (owner) => `${text(owner, "kind").toLowerCase()}-controller`,
  TriggeredScaleUp: () => "cluster-autoscaler",
  NotTriggerScaleUp: () => "cluster-autoscaler",
  ScaleDown: () => "cluster-autoscaler",
  ScaleDownFailed: () => "cluster-autoscaler",
  FailedMount: () => "kubelet",
  Evicted: () => "kubelet",
  Preempting: () => "kubelet",
};

const sourceOf = (event: Json, object: Manifest): string =>
  SOURCES[text(event, "reason")]?.(object) ??
  text(object, "spec.schedulerName", "default-scheduler");

async function events(object: Manifest, { all, now }: Surroundings): Promise<string[]> {
  // A pod may have the name of an earlier one.
  const concerns = (event: Manifest) =>
    at(event, "involvedObject.kind") === object.kind &&
    at(event, "involvedObject.name") === nameOf(object) &&
    text(event, "involvedObject.namespace") === text(object, "metadata.namespace") &&
    text(event, "lastTimestamp") >= text(object, "metadata.creationTimestamp");
  if (WITHOUT_EVENTS.includes(text(object, "kind"))) return [];
  const own = (await all("Event")).filter(concerns);
  const rows = byLastSeen(own).map((event) => [
    text(event, "type"),
    text(event, "reason"),
    eventAge(event, now),
    sourceOf(event, object),
    text(event, "message"),
  ]);
  const titles = ["Type\tReason\tAge\tFrom\tMessage", "----\t------\t----\t----\t-------"];
  return section("Events", rows.length ? [...titles, ...rows.map((row) => row.join("\t"))] : []);
}
