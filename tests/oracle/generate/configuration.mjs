// KubeSchedulerConfigurations: profiles, enabled plugins, weights and arguments.
import { FPGA, GPU } from "./nodes.mjs";
import { nodeAffinityRules, spreadRules } from "./placement.mjs";

const SCORERS = [
  "TaintToleration",
  "NodeAffinity",
  "NodeResourcesFit",
  "PodTopologySpread",
  "InterPodAffinity",
  "NodeResourcesBalancedAllocation",
  "ImageLocality",
];
const FILTERS = [
  "NodeUnschedulable",
  "TaintToleration",
  "NodeAffinity",
  "NodePorts",
  "NodeResourcesFit",
  "PodTopologySpread",
  "InterPodAffinity",
];
const OPTIONAL = [
  "SchedulingGates",
  "NodeUnschedulable",
  "TaintToleration",
  "NodeAffinity",
  "NodePorts",
  "PodTopologySpread",
  "InterPodAffinity",
  "DefaultPreemption",
  "ImageLocality",
  "VolumeBinding",
];
const RESOURCES = ["cpu", "memory", "ephemeral-storage", GPU, "hugepages-2Mi"];

const named = (names) => names.map((name) => ({ name }));
const weighted = (random, names) =>
  names.map((name) => ({ name, weight: random.maybe(0.85, random.int(1, 9)) }));

function scoringStrategy(random) {
  const type = random.pick(["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]);
  const utilizations = random.some([0, 10, 35, 50, 80, 100], 2, 4).sort((a, b) => a - b);
  const shape = utilizations.map((utilization) => ({ utilization, score: random.int(0, 10) }));
  const resources = random.maybe(
    0.75,
    weighted(random, [random.pick(["cpu", "memory"]), ...random.some(RESOURCES.slice(2), 0, 2)]),
  );
  return {
    type,
    resources,
    requestedToCapacityRatio: type === "RequestedToCapacityRatio" ? { shape } : undefined,
  };
}

const ARGUMENTS = {
  NodeResourcesFit: (random) => ({
    scoringStrategy: random.maybe(0.85, scoringStrategy(random)),
    ignoredResources: random.maybe(0.25, [random.pick([GPU, FPGA, "cpu"])]),
    ignoredResourceGroups: random.maybe(0.2, [random.pick(["example.com", "vendor.io"])]),
  }),
  NodeResourcesBalancedAllocation: (random) => ({
    resources: random.some(RESOURCES, 2, 5).map((name) => ({ name, weight: 1 })),
  }),
  NodeAffinity: (random) => ({ addedAffinity: nodeAffinityRules(random) }),
  InterPodAffinity: (random) => ({
    hardPodAffinityWeight: random.maybe(0.7, random.pick([0, 5, 100])),
    ignorePreferredTermsOfExistingPods: random.chance(0.5),
  }),
  PodTopologySpread: (random) => ({
    defaultingType: "List",
    defaultConstraints: random.maybe(0.85, spreadRules(random)),
  }),
  DefaultPreemption: (random) => ({
    minCandidateNodesPercentage: random.int(0, 100),
    minCandidateNodesAbsolute: random.int(10, 50),
  }),
  VolumeBinding: (random) => ({ bindTimeoutSeconds: random.int(60, 900) }),
};

function plugins(random) {
  const disabled = random.some(OPTIONAL, 0, 2);
  const kept = (names) => names.filter((name) => !disabled.includes(name));
  return {
    multiPoint: {
      disabled: named(disabled),
      enabled: weighted(random, random.some(kept(SCORERS), 0, 2)),
    },
    filter: random.maybe(0.5, {
      enabled: named(random.some(kept(FILTERS), 0, 3)),
      disabled: named(random.some(FILTERS, 0, 1)),
    }),
    score: random.weighted([
      [3, undefined],
      [
        4,
        {
          enabled: weighted(random, random.some(kept(SCORERS), 1, 3)),
          disabled: named(random.some(SCORERS, 0, 2)),
        },
      ],
      [
        2,
        {
          enabled: weighted(random, [
            "NodeResourcesFit",
            ...random.some(
              kept(SCORERS).filter((name) => name !== "NodeResourcesFit"),
              1,
              3,
            ),
          ]),
          disabled: named(["*"]),
        },
      ],
    ]),
    postFilter: random.maybe(0.15, { disabled: named([random.pick(["*", "DefaultPreemption"])]) }),
  };
}

export function configure(draft) {
  const { random } = draft;
  draft.scenario.scheduler.profiles = [
    "default-scheduler",
    ...random.some(["packer", "batch"], 0, 2),
  ].map((schedulerName) => ({
    schedulerName,
    percentageOfNodesToScore: random.maybe(0.2, random.int(0, 100)),
    plugins: random.maybe(0.75, plugins(random)),
    pluginConfig: Object.entries(ARGUMENTS)
      .filter(([name]) => random.chance(name === "NodeResourcesFit" ? 0.8 : 0.3))
      .map(([name, make]) => ({ name, args: make(random) })),
  }));
}

export function choosesProfile({ random, scenario }, pod) {
  pod.spec.schedulerName = random.chance(0.05)
    ? "nobody"
    : random.pick(scenario.scheduler.profiles).schedulerName;
}
