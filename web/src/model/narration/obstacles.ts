import { groupBy } from "../../base/group-by.ts";
import { type Reason, reasonsIn } from "../../base/reason.ts";
import type { AttemptRecord, Rejection } from "../../engine/trace.ts";
import english from "./obstacles.txt";

const reason = reasonsIn(english);

const MOST_NAMES = 3;
const MOST_CLAUSES = 3;

/** Our words, which have the figures; or else the real scheduler's. */
export function whyRejected({ detail, reasons }: Rejection): string {
  return detail ?? reasons.join(", ");
}

/** What kept the pod off the nodes, as a clause for each kind of obstacle, the commonest first. */
export function obstacles({ verdicts = [], narrowedBy, nodeCount }: AttemptRecord): Reason[] {
  const rejected = verdicts.flatMap(({ node, rejection }) =>
    rejection ? { node, obstacle: obstacleOf(rejection) } : [],
  );
  const groups = [...groupBy(rejected, ({ obstacle }) => JSON.stringify(obstacle)).values()]
    .map((alike) => ({ obstacle: alike[0].obstacle, names: alike.map(({ node }) => node).sort() }))
    .sort((a, b) => b.names.length - a.names.length || (a.names[0] < b.names[0] ? -1 : 1));
  const told = groups.slice(0, groups.length > MOST_CLAUSES ? MOST_CLAUSES - 1 : MOST_CLAUSES);
  const clauses = told.map(({ obstacle: { code, operands }, names }) =>
    reason(code, { ...operands, nodes: nodesNamed(names, nodeCount), count: names.length }),
  );
  const untold = groups.slice(told.length).flatMap(({ names }) => names);
  if (untold.length) clauses.push(reason("Obstacle.Others", { count: untold.length }));
  if (narrowedBy?.length && verdicts.length < nodeCount) {
    clauses.push(reason("Obstacle.RuledOut", { count: nodeCount - verdicts.length }));
  }
  return clauses;
}

function nodesNamed(names: string[], nodeCount: number): Reason {
  const count = names.length;
  if (count > 2 && count === nodeCount) return reason("Obstacle.AllNodes", { count });
  return count > MOST_NAMES
    ? reason("Count.Nodes", { count })
    : reason("Obstacle.Named", { names });
}

/** By the code of a rejection's detail: the clause, and the one operand of the detail that it names. */
const OBSTACLES: Record<string, [code: string, operand?: string]> = {
  "NodeUnschedulable.Cordoned": ["Obstacle.Cordoned"],
  "NodePorts.Taken": ["Obstacle.PortTaken", "port"],
  "NodePorts.TakenBy": ["Obstacle.PortTaken", "port"],
  "TaintToleration.NotTolerated": ["Obstacle.Taint", "taint"],
  "TaintToleration.OutOfRange": ["Obstacle.TaintOutOfRange", "toleration"],
  "NodeDeclaredFeatures.NotDeclared": ["Obstacle.Undeclared", "features"],
  "NodeAffinity.OtherValue": ["Obstacle.Unmatched", "wanted"],
  "NodeAffinity.NoSuchLabel": ["Obstacle.Unmatched", "wanted"],
  "List.OrClause": ["Obstacle.NoTermMatches"],
  "PodTopologySpread.OverMaxSkew": ["Obstacle.Skew", "maxSkew"],
  "PodTopologySpread.TooFewDomains": ["Obstacle.Skew", "maxSkew"],
  "PodTopologySpread.NoTopologyKey": ["Obstacle.NoLabel", "key"],
  "InterPodAffinity.NoTopologyKey": ["Obstacle.NoLabel", "key"],
  "InterPodAffinity.NoMatch": ["Obstacle.FarFromPod", "selector"],
  "InterPodAffinity.AvoidsPod": ["Obstacle.NearAvoidedPod"],
  "InterPodAffinity.AvoidedByPod": ["Obstacle.NearAvoidingPod"],
  "VolumeBinding.OutOfReach": ["Obstacle.VolumeOutOfReach"],
  "VolumeZone.OtherZone": ["Obstacle.VolumeOutOfReach"],
  "VolumeZone.NoZoneLabel": ["Obstacle.VolumeOutOfReach"],
  "VolumeBinding.CannotProvision": ["Obstacle.NoVolume", "claim"],
  "VolumeBinding.OutsideTopology": ["Obstacle.NoVolume", "claim"],
  "VolumeBinding.NoCapacity": ["Obstacle.NoVolume", "claim"],
  "NodeVolumeLimits.OverLimit": ["Obstacle.VolumeLimit"],
  "NodeVolumeLimits.DriverMissing": ["Obstacle.NoDriver", "driver"],
  "DynamicResources.NoDevices": ["Obstacle.NoDevice"],
  "DynamicResources.Insufficient": ["Obstacle.NoDevice"],
  "DynamicResources.TooFewForResource": ["Obstacle.NoDevice"],
  "DynamicResources.NotDistinct": ["Obstacle.NoDevice"],
  "Device.Tainted": ["Obstacle.DeviceTaint", "deviceTaint"],
  "Device.CounterShort": ["Obstacle.DeviceCounter", "counter"],
  "Device.CapacityShort": ["Obstacle.DeviceCapacity", "capacity"],
  "DynamicResources.Constraints": ["Obstacle.NoDevice"],
  "DynamicResources.RequestsCompete": ["Obstacle.NoDevice"],
};

/** What keeps the pod from a device that is free, if that is why its request falls short. */
function deviceObstacleIn({ operands }: Rejection): Reason | undefined {
  const [shortage] = (operands?.shortages ?? []) as (Reason | undefined)[];
  const obstacles = (shortage?.operands?.obstacles ?? []) as Reason[];
  return obstacles.find(({ code }) => Object.hasOwn(OBSTACLES, code));
}

/** Without the figures that differ from node to node, so that like nodes share a clause. */
function obstacleOf(rejection: Rejection): Reason {
  const { plugin } = rejection;
  const { code: detailCode = "", operands = {} } = deviceObstacleIn(rejection) ?? {
    code: rejection.detailCode,
    operands: rejection.operands,
  };
  if (detailCode === "NodeResourcesFit.Insufficient") {
    const resources = (operands.shortages as Reason[]).flatMap(
      (shortage) => shortage.operands?.resource ?? [],
    );
    return resources.length
      ? { code: "Obstacle.TooLittle", operands: { resources } }
      : { code: "Obstacle.NoPodSlot" };
  }
  if (!Object.hasOwn(OBSTACLES, detailCode)) {
    return { code: "Obstacle.InOwnWords", operands: { plugin, why: whyRejected(rejection) } };
  }
  const [code, operand] = OBSTACLES[detailCode];
  return { code, operands: operand ? { [operand]: operands[operand] } : {} };
}
