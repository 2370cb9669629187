// Families that aim at what changed between releases. families.mjs says what a family is.
import { isAtLeast } from "../lanes.mjs";
import * as churn from "./churn.mjs";
import { EVERYDAY_CHANGES, FAMILIES } from "./families.mjs";
import * as newer from "./newer.mjs";
import * as nodes from "./nodes.mjs";
import * as placement from "./placement.mjs";
import * as pods from "./pods.mjs";
import * as policies from "./policies.mjs";

const OLDER_QUEUE = { SchedulerAsyncPreemption: false, SchedulerPopFromBackoffQ: false };

function switchedGates(release) {
  if (isAtLeast(release, "1.35"))
    return [
      OLDER_QUEUE,
      { SchedulerAsyncAPICalls: true },
      { PodTopologyLabelsAdmission: false, NominatedNodeNameForExpectation: false },
    ];
  if (isAtLeast(release, "1.34"))
    return [
      OLDER_QUEUE,
      { PodTopologyLabelsAdmission: true, NominatedNodeNameForExpectation: true },
    ];
  return [
    OLDER_QUEUE,
    { SchedulerQueueingHints: false },
    { PodTopologyLabelsAdmission: true, PodLevelResources: true },
  ];
}

const featureGates = (release) => [
  isAtLeast(release, "1.36")
    ? undefined
    : { NodeDeclaredFeatures: true, RestartAllContainersOnContainerExits: true },
];

export const RELEASE_FAMILIES = {
  ties: {
    since: "1.35",
    nodeCount: [4, 10],
    runningPods: [0, 4],
    nodeTraits: [
      [1, newer.standardSize],
      [0.15, nodes.tainted],
      [0.2, newer.inRegion],
    ],
    podTraits: [
      [0.9, newer.standardRequests],
      [0.1, pods.bestEffort],
      [0.15, placement.nodeSelector],
      [0.15, placement.spread],
      [0.1, placement.podAntiAffinity],
    ],
    changes: [
      ...EVERYDAY_CHANGES,
      [8, pods.addPendingPod],
      [1, nodes.relabelNode],
      [1, nodes.deleteNode],
      [1, churn.replaceNode],
    ],
  },
  balance: {
    since: "1.33",
    setup: [newer.chooseBalancedResources, policies.addRuntimeClasses],
    runningPods: [3, 8],
    nodeTraits: [
      [0.8, nodes.extraResources],
      [0.1, churn.sparseResources],
    ],
    podTraits: [
      [0.6, newer.lopsided],
      [0.12, pods.bestEffort],
      [0.15, pods.initContainers],
      [0.3, pods.extraRequests],
      [0.1, pods.podLevelResources],
      [0.1, policies.sandboxed],
    ],
    changes: [...EVERYDAY_CHANGES, [8, pods.addPendingPod], [1, pods.reportSize]],
  },
  zones: {
    since: "1.35",
    setup: [policies.addPriorityClasses, newer.addBudgetByLocation],
    nodeTraits: [[0.7, newer.inRegion]],
    podTraits: [
      [1, policies.prioritised],
      [0.3, pods.large],
      [0.3, newer.claimsZone],
      [0.7, newer.selectsByLocation],
      [0.1, churn.earlyArrival],
    ],
    changes: [...EVERYDAY_CHANGES, [1.5, nodes.relabelNode], [1, pods.addRunningPod]],
  },
  hints: {
    since: "1.33",
    setup: [policies.addPriorityClasses, newer.sometimesWithoutPreemption],
    nodeCount: [2, 3],
    runningPods: [3, 6],
    podTraits: [
      [1, policies.prioritised],
      [0.4, placement.sameApp],
      [0.45, pods.large],
      [0.55, newer.strictAffinity],
      [0.25, placement.spread],
      [0.15, churn.lingering],
    ],
    changes: [
      ...EVERYDAY_CHANGES,
      [5, pods.deletePod],
      [3, newer.relabelWaitingPod],
      [3, policies.nominate],
      [1, churn.terminatePod],
    ],
  },
  features: {
    since: "1.35",
    setup: [newer.switching(featureGates)],
    runningPods: [3, 6],
    nodeTraits: [
      [0.6, newer.declaresFeatures],
      [0.9, nodes.cachedImages],
    ],
    podTraits: [
      [0.4, pods.initContainers],
      [0.3, pods.podLevelResources],
      [0.25, pods.large],
      [0.3, pods.variedImages],
      [0.5, newer.mountsImages],
      [0.5, newer.restartRules],
    ],
    changes: [
      ...EVERYDAY_CHANGES,
      [3, newer.redeclareFeatures],
      [3, newer.resizeBeyondContainers],
      [2, newer.reportPodSize],
      [1, pods.resizePod],
    ],
  },
  comparisons: {
    since: "1.35",
    setup: [newer.switching(() => [{ TaintTolerationComparisonOperators: true }])],
    nodeTraits: [[0.9, newer.graded]],
    podTraits: [
      [0.85, newer.compares],
      [0.5, placement.sameApp],
      [0.3, placement.spread],
    ],
    changes: [...EVERYDAY_CHANGES, [4, newer.regradeNode], [4, newer.addComparison]],
  },
  batching: {
    since: "1.35",
    setup: [newer.allowBatching],
    nodeCount: [6, 9],
    runningPods: [0, 3],
    nodeTraits: [
      [0.4, newer.standardSize],
      [0.3, nodes.cachedImages],
      [0.1, nodes.tainted],
    ],
    podTraits: [
      [0.75, newer.onePerNode],
      [0.1, pods.bestEffort],
      [0.15, pods.tolerant],
      [0.1, placement.nodeSelector],
      [0.07, placement.spread],
      [0.07, placement.podAntiAffinity],
    ],
    changes: [...EVERYDAY_CHANGES, [10, newer.addReplicas]],
  },
  capacity: {
    ...FAMILIES.provisioning,
    since: "1.33",
    setup: [
      newer.switching(() => [{ StorageCapacityScoring: true }]),
      ...FAMILIES.provisioning.setup,
      newer.sometimesShapeCapacity,
    ],
  },
  drivers: {
    ...FAMILIES.attachments,
    since: "1.35",
    setup: [
      newer.switching(() => [{ VolumeLimitScaling: true }]),
      ...FAMILIES.attachments.setup,
      newer.addStrictDrivers,
    ],
    changes: [...FAMILIES.attachments.changes, [3, newer.changeAttachLimit]],
  },
  gates: {
    ...FAMILIES.nominations,
    since: "1.33",
    setup: [newer.switching(switchedGates), ...FAMILIES.nominations.setup],
    podTraits: [
      ...FAMILIES.nominations.podTraits,
      [0.3, pods.noGracePeriod],
      [0.2, pods.podLevelResources],
      [0.2, newer.selectsByLocation],
    ],
  },
};
