// Pod groups, and the families that have them.
//
// A group that does not fit is retried without a pause, so two of them would race for any room that
// appears. Each scenario therefore has one group with waiting members. The order of members that
// are released together is arbitrary, so its minCount is at most 2 unless priorities order them.
import * as nodes from "./nodes.mjs";
import * as placement from "./placement.mjs";
import * as pods from "./pods.mjs";
import * as policies from "./policies.mjs";

const GANGS = { GenericWorkload: true, GangScheduling: true };
// Which members a background eviction gates depends on API latency.
const IN_STEP = { ...GANGS, SchedulerAsyncPreemption: false };
const WITH_PLACEMENTS = { ...IN_STEP, TopologyAwareWorkloadScheduling: true };
const WITH_GROUP_PREEMPTION = { ...IN_STEP, WorkloadAwarePreemption: true };
const WAITING = "train";

const gates = (featureGates) => (draft) => (draft.scenario.featureGates = featureGates);

function addGroup(draft, name, minCount, fields) {
  const schedulingPolicy = minCount ? { gang: { minCount } } : { basic: {} };
  draft.add("scheduling.k8s.io/v1alpha2", "PodGroup", name, {
    spec: { schedulingPolicy, ...fields },
  });
}

function addPair(draft) {
  addGroup(draft, WAITING, draft.random.pick([0, 1, 2, 2, 2, 2]));
}

function addLargerGang(draft) {
  addGroup(draft, WAITING, draft.random.int(2, 4));
}

function addGangInOneDomain(draft) {
  // Placements are tried in an arbitrary order, which moves the node that wins a tie.
  delete draft.scenario.scheduler.parallelism;
  const { random } = draft;
  const topology = [{ key: random.pick([nodes.ZONE, nodes.ZONE, "rack", nodes.HOSTNAME]) }];
  addGroup(draft, WAITING, random.pick([0, 1, 2, 2]), { schedulingConstraints: { topology } });
}

function addGroupsWithPriorities(draft) {
  const { random } = draft;
  addGroup(draft, WAITING, random.int(1, 3), {
    priorityClassName: random.pick(["high", "high", "normal", "rank-1"]),
  });
  random.times(1, 3, () =>
    addGroup(draft, draft.name("batch"), random.pick([0, 2]), {
      disruptionMode: random.pick([undefined, "PodGroup", "PodGroup"]),
      priorityClassName: random.pick([undefined, "low", "normal"]),
    }),
  );
}

function member(draft, pod) {
  const running = draft.any("PodGroup", ({ metadata }) => metadata.name !== WAITING);
  const podGroupName = pod.spec.nodeName ? running?.metadata.name : WAITING;
  if (podGroupName) pod.spec.schedulingGroup = { podGroupName };
}

function deleteMember(draft) {
  const pod = draft.any("Pod", ({ spec }) => spec.schedulingGroup);
  if (pod) draft.delete(pod);
}

const CHANGES = [
  [2.5, pods.deletePod],
  [1.5, deleteMember],
  [2, pods.addPendingPod],
  [1, nodes.addNode],
  [1, nodes.resizeNode],
  [0.5, nodes.relabelNode],
  [0.4, nodes.toggleCordon],
];

const SHORT_OF_ROOM = {
  since: "1.36",
  nodeCount: [2, 4],
  runningPods: [5, 9],
  changes: [...CHANGES, [0.5, policies.changeBudget]],
};

export const GANG_FAMILIES = {
  gangs: {
    since: "1.36",
    setup: [gates(GANGS), addPair],
    nodeCount: [2, 4],
    nodeTraits: [[0.15, nodes.tainted]],
    podTraits: [
      [0.8, member],
      [0.5, pods.large],
      [0.5, placement.sameApp],
      [0.25, placement.podAntiAffinity],
      [0.15, placement.podAffinity],
      [0.15, placement.spread],
      [0.1, pods.hostPort],
      [0.08, pods.gated],
    ],
    changes: [...CHANGES, [1, pods.liftGate], [0.5, pods.relabelPod]],
  },
  gangPreemption: {
    ...SHORT_OF_ROOM,
    setup: [
      gates(WITH_PLACEMENTS),
      policies.addPriorityClasses,
      policies.addBudgets,
      addLargerGang,
    ],
    podTraits: [
      [0.95, member],
      [1, policies.prioritised],
      [0.55, pods.large],
      [0.2, placement.podAntiAffinity],
      [0.3, pods.noGracePeriod],
    ],
  },
  groupPreemption: {
    ...SHORT_OF_ROOM,
    setup: [
      gates(WITH_GROUP_PREEMPTION),
      policies.addPriorityClasses,
      policies.addBudgets,
      addGroupsWithPriorities,
    ],
    podTraits: [
      [0.8, member],
      [1, policies.prioritised],
      [0.55, pods.large],
      [0.1, placement.podAntiAffinity],
      [0.3, pods.noGracePeriod],
    ],
  },
  placements: {
    since: "1.36",
    setup: [gates(WITH_PLACEMENTS), addGangInOneDomain],
    nodeCount: [4, 7],
    nodeTraits: [[0.5, nodes.extraResources]],
    podTraits: [
      [0.85, member],
      [0.15, pods.large],
      [0.1, pods.bestEffort],
      [0.1, placement.podAntiAffinity],
    ],
    changes: [...CHANGES, [3, deleteMember]],
  },
};
