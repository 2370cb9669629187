// Small clusters in which the gang `train` waits, one for each fix that a gang can get. Its members
// have no owner, since a controller manager before 1.36 drops a template's `schedulingGroup`.
import { node, object, podSpec, ZONE } from "./objects.mjs";

export const GANG_GATES = {
  GenericWorkload: true,
  GangScheduling: true,
  TopologyAwareWorkloadScheduling: true,
};

/** Admission gives every PodGroup this finalizer. */
const PROTECTED = { finalizers: ["scheduling.k8s.io/podgroup-protection"] };

const podGroup = (minCount, more) =>
  object(
    "scheduling.k8s.io/v1alpha2",
    "PodGroup",
    "train",
    { spec: { schedulingPolicy: { gang: { minCount } }, ...more } },
    PROTECTED,
  );

const members = (count, cpu, podGroupName = "train") =>
  Array.from({ length: count }, (_, index) =>
    object(
      "v1",
      "Pod",
      `web-${index}`,
      { spec: { ...podSpec({ cpu }), schedulingGroup: { podGroupName } } },
      { labels: { app: "web" } },
    ),
  );

/** Each is given two nodes of 4 CPUs in two zones, and gives the other objects. */
const CAUSES = {
  "a typo in the group's name": () => [podGroup(2), ...members(2, "1", "trian")],
  "too few members": () => [podGroup(3), ...members(2, "1")],
  "a gated member"() {
    const pods = members(2, "1");
    pods[1].spec.schedulingGates = [{ name: "example.com/queue" }];
    return [podGroup(2), ...pods];
  },
  "room for all members but one": () => [podGroup(3), ...members(3, "2200m")],
  "no zone with room for all": () => [
    podGroup(2, { schedulingConstraints: { topology: [{ key: ZONE }] } }),
    ...members(2, "2200m"),
  ],
  "a taint"(nodes) {
    nodes[1].spec.taints = [{ key: "pool", value: "batch", effect: "NoSchedule" }];
    return [podGroup(2), ...members(2, "3")];
  },
};

export const GANG_COUNT = Object.keys(CAUSES).length;

export function stuckGang(seed, release) {
  const [title, cause] = Object.entries(CAUSES)[seed % GANG_COUNT];
  const nodes = [node("a", "west", `v${release}`), node("b", "east", `v${release}`)];
  const objects = cause(nodes);
  const ofKind = (wanted) => objects.filter(({ kind }) => kind === wanted);
  return { title, nodes, groups: ofKind("PodGroup"), owners: ofKind("Pod") };
}
