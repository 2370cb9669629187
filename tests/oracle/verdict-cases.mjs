// Configurations and pods that the real programs are asked to accept or refuse.
import { DOUBTFUL_SPECS } from "./generate/mistakes.mjs";

const profile = (fields) => ({ profiles: [{ schedulerName: "default-scheduler", ...fields }] });
const plugins = (points) => profile({ plugins: points });
const args = (name, fields) => profile({ pluginConfig: [{ name, args: fields }] });
const named = (...names) => names.map((name) => ({ name }));
const strategy = (scoringStrategy) => args("NodeResourcesFit", { scoringStrategy });
const shape = (...points) =>
  strategy({
    type: "RequestedToCapacityRatio",
    requestedToCapacityRatio: {
      shape: points.map(([utilization, score]) => ({ utilization, score })),
    },
  });
const ZONE_RULE = {
  maxSkew: 1,
  topologyKey: "topology.kubernetes.io/zone",
  whenUnsatisfiable: "ScheduleAnyway",
};
const spreading = (...changes) =>
  args("PodTopologySpread", {
    defaultingType: "List",
    defaultConstraints: changes.map((change) => ({ ...ZONE_RULE, ...change })),
  });
const addedTerm = (term) =>
  args("NodeAffinity", {
    addedAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [term] },
    },
  });
const addedPreference = (weight, requirement) =>
  args("NodeAffinity", {
    addedAffinity: {
      preferredDuringSchedulingIgnoredDuringExecution: [
        { weight, preference: { matchExpressions: [requirement] } },
      ],
    },
  });

export const CONFIGURATIONS = {
  "no fields": {},
  "an unknown field": { profile: [] },
  "an old API version": { apiVersion: "kubescheduler.config.k8s.io/v1beta3" },
  "parallelism 0": { parallelism: 0 },
  "parallelism -1": { parallelism: -1 },
  "parallelism as text": { parallelism: "4" },
  "percentage 0": { percentageOfNodesToScore: 0 },
  "percentage 100": { percentageOfNodesToScore: 100 },
  "percentage 101": { percentageOfNodesToScore: 101 },
  "percentage -1": { percentageOfNodesToScore: -1 },
  "a fractional percentage": { percentageOfNodesToScore: 12.5 },
  "a profile's percentage 101": profile({ percentageOfNodesToScore: 101 }),
  "initial backoff 0": { podInitialBackoffSeconds: 0 },
  "initial backoff above the default maximum": { podInitialBackoffSeconds: 11 },
  "maximum backoff 0": { podMaxBackoffSeconds: 0 },
  "equal backoffs": { podInitialBackoffSeconds: 5, podMaxBackoffSeconds: 5 },
  "profiling and cache settings": {
    enableProfiling: false,
    enableContentionProfiling: false,
    delayCacheUntilActive: true,
  },
  "a negative burst": { clientConnection: { burst: -1 } },

  "an empty list of profiles": { profiles: [] },
  "one unnamed profile": { profiles: [{}] },
  "an empty profile name": { profiles: [{ schedulerName: "" }] },
  "an unnamed profile among two": { profiles: [{}, { schedulerName: "b" }] },
  "two profiles of one name": { profiles: [{ schedulerName: "a" }, { schedulerName: "a" }] },
  "an unknown profile field": profile({ plugin: {} }),
  "profiles whose queueSort differs": {
    profiles: [
      { schedulerName: "a" },
      { schedulerName: "b", plugins: { queueSort: { enabled: named("PrioritySort") } } },
    ],
  },

  "an unknown extension point": plugins({ scoring: {} }),
  "an unknown plugin in multiPoint": plugins({ multiPoint: { enabled: named("Coscheduling") } }),
  "an unknown plugin in filter": plugins({ filter: { enabled: named("Coscheduling") } }),
  "an unknown plugin disabled": plugins({ filter: { disabled: named("Coscheduling") } }),
  "a removed plugin enabled": plugins({ filter: { enabled: named("EBSLimits") } }),
  "a removed plugin disabled": plugins({ score: { disabled: named("SelectorSpread") } }),
  "a wildcard enabled": plugins({ score: { enabled: named("*") } }),
  "a plugin without a name": plugins({ score: { enabled: [{ weight: 2 }] } }),
  "a filter enabled as a scorer": plugins({ score: { enabled: named("NodePorts") } }),
  "a scorer enabled as a filter": plugins({ filter: { enabled: named("ImageLocality") } }),
  "ImageLocality at preScore": plugins({ preScore: { enabled: named("ImageLocality") } }),
  "TaintToleration at preFilter": plugins({ preFilter: { enabled: named("TaintToleration") } }),
  "TaintToleration at preScore": plugins({ preScore: { enabled: named("TaintToleration") } }),
  "NodeUnschedulable at preFilter": plugins({ preFilter: { enabled: named("NodeUnschedulable") } }),
  "VolumeBinding at preScore and score": plugins({
    preScore: { enabled: named("VolumeBinding") },
    score: { enabled: named("VolumeBinding") },
  }),
  "DefaultPreemption at preEnqueue": plugins({
    preEnqueue: { enabled: named("DefaultPreemption") },
  }),
  "DefaultBinder at permit": plugins({ permit: { enabled: named("DefaultBinder") } }),
  "DynamicResources enabled": plugins({ multiPoint: { enabled: named("DynamicResources") } }),
  "a plugin twice in filter": plugins({ filter: { enabled: named("NodePorts", "NodePorts") } }),
  "a plugin twice in score": plugins({
    score: { enabled: named("ImageLocality", "ImageLocality") },
  }),
  "a default plugin twice in multiPoint": plugins({
    multiPoint: { enabled: named("NodePorts", "NodePorts") },
  }),
  "a plugin twice in an emptied multiPoint": plugins({
    multiPoint: {
      disabled: named("*"),
      enabled: named("PrioritySort", "DefaultBinder", "NodePorts", "NodePorts"),
    },
  }),
  "a plugin both enabled and disabled": plugins({
    multiPoint: { enabled: named("NodePorts"), disabled: named("NodePorts") },
  }),
  "every plugin disabled": plugins({ multiPoint: { disabled: named("*") } }),
  "only a sorter and a binder": plugins({
    multiPoint: { disabled: named("*"), enabled: named("PrioritySort", "DefaultBinder") },
  }),
  "no queueSort": plugins({ queueSort: { disabled: named("*") } }),
  "PrioritySort disabled": plugins({ multiPoint: { disabled: named("PrioritySort") } }),
  "no binder": plugins({ bind: { disabled: named("DefaultBinder") } }),
  "a filter without its preFilter": plugins({ preFilter: { disabled: named("NodePorts") } }),
  "score weight 0": plugins({ score: { enabled: [{ name: "ImageLocality", weight: 0 }] } }),
  "score weight -1": plugins({ score: { enabled: [{ name: "ImageLocality", weight: -1 }] } }),
  "score weight 2147483647": plugins({
    score: { enabled: [{ name: "ImageLocality", weight: 2147483647 }] },
  }),
  "score weight 2147483648": plugins({
    score: { enabled: [{ name: "ImageLocality", weight: 2147483648 }] },
  }),
  "a weight on a filter": plugins({ filter: { enabled: [{ name: "NodePorts", weight: 3 }] } }),

  "arguments twice": profile({
    pluginConfig: [
      { name: "InterPodAffinity", args: {} },
      { name: "InterPodAffinity", args: {} },
    ],
  }),
  "arguments for an unknown plugin": args("Coscheduling", { permitWaitingTimeSeconds: 10 }),
  "arguments for a plugin that takes none": args("NodePorts", { strict: true }),
  "arguments for a removed plugin": args("EBSLimits", {}),
  "a pluginConfig without arguments": profile({ pluginConfig: named("NodeResourcesFit") }),
  "an unknown argument": args("NodeResourcesFit", { strategy: "MostAllocated" }),
  "arguments that name their kind": args("InterPodAffinity", {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "InterPodAffinityArgs",
  }),
  "arguments of another kind": args("InterPodAffinity", {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "NodeAffinityArgs",
  }),
  "bad arguments for a disabled plugin": profile({
    plugins: { multiPoint: { disabled: named("InterPodAffinity") } },
    pluginConfig: [{ name: "InterPodAffinity", args: { hardPodAffinityWeight: 101 } }],
  }),

  "an unknown strategy": strategy({ type: "Packed" }),
  "a strategy without a type": strategy({ resources: [{ name: "cpu", weight: 1 }] }),
  "resource weight 0": strategy({ type: "MostAllocated", resources: [{ name: "cpu", weight: 0 }] }),
  "resource weight 100": strategy({
    type: "MostAllocated",
    resources: [{ name: "cpu", weight: 100 }],
  }),
  "resource weight 101": strategy({
    type: "MostAllocated",
    resources: [{ name: "cpu", weight: 101 }],
  }),
  "resource weight -1": strategy({
    type: "MostAllocated",
    resources: [{ name: "cpu", weight: -1 }],
  }),
  "a scored resource twice": strategy({ type: "MostAllocated", resources: named("cpu", "cpu") }),
  "a ratio strategy without its settings": strategy({ type: "RequestedToCapacityRatio" }),
  "a shape beside another strategy": strategy({
    type: "MostAllocated",
    requestedToCapacityRatio: { shape: [{ utilization: 0, score: 1 }] },
  }),
  "an empty shape": shape(),
  "a shape of one point": shape([50, 5]),
  "a shape out of order": shape([50, 5], [10, 1]),
  "a shape with a repeated utilization": shape([50, 5], [50, 1]),
  "shape utilization 101": shape([0, 0], [101, 10]),
  "shape score 11": shape([0, 0], [100, 11]),
  "shape score -1": shape([0, -1], [100, 10]),
  "an ignored resource with a bad name": args("NodeResourcesFit", {
    ignoredResources: ["not a name"],
  }),
  "an ignored group with a slash": args("NodeResourcesFit", {
    ignoredResourceGroups: ["example.com/gpu"],
  }),
  "an ignored group with a bad name": args("NodeResourcesFit", {
    ignoredResourceGroups: ["-example"],
  }),

  "balanced weight 0": args("NodeResourcesBalancedAllocation", {
    resources: [{ name: "cpu", weight: 0 }],
  }),
  "balanced weight 2": args("NodeResourcesBalancedAllocation", {
    resources: [{ name: "cpu", weight: 2 }],
  }),
  "a balanced resource twice": args("NodeResourcesBalancedAllocation", {
    resources: named("cpu", "cpu"),
  }),
  "hard affinity weight 0": args("InterPodAffinity", { hardPodAffinityWeight: 0 }),
  "hard affinity weight 101": args("InterPodAffinity", { hardPodAffinityWeight: 101 }),
  "hard affinity weight -1": args("InterPodAffinity", { hardPodAffinityWeight: -1 }),

  "an unknown defaulting type": args("PodTopologySpread", { defaultingType: "Custom" }),
  "default constraints without List": args("PodTopologySpread", {
    defaultConstraints: [ZONE_RULE],
  }),
  "List without constraints": spreading(),
  "default maxSkew 0": spreading({ maxSkew: 0 }),
  "a default constraint without a key": spreading({ topologyKey: "" }),
  "a default constraint with a bad key": spreading({ topologyKey: "not a key" }),
  "a default constraint without an action": spreading({ whenUnsatisfiable: undefined }),
  "a default constraint with an unknown action": spreading({ whenUnsatisfiable: "Never" }),
  "a default constraint with a selector": spreading({ labelSelector: {} }),
  "a default constraint twice": spreading({}, { maxSkew: 2 }),
  "one key with both actions": spreading({}, { whenUnsatisfiable: "DoNotSchedule" }),
  "a soft default constraint with minDomains": spreading({ minDomains: 3 }),
  "a default constraint with matchLabelKeys": spreading({ matchLabelKeys: ["version"] }),
  "a default constraint with an unknown policy": spreading({ nodeTaintsPolicy: "Maybe" }),

  "added affinity with an empty term": addedTerm({}),
  "added affinity with an unknown operator": addedTerm({
    matchExpressions: [{ key: "disk", operator: "Is", values: ["ssd"] }],
  }),
  "added affinity In without values": addedTerm({
    matchExpressions: [{ key: "disk", operator: "In" }],
  }),
  "added affinity Exists with values": addedTerm({
    matchExpressions: [{ key: "disk", operator: "Exists", values: ["ssd"] }],
  }),
  "added affinity Gt with a word": addedTerm({
    matchExpressions: [{ key: "rack", operator: "Gt", values: ["x"] }],
  }),
  "added affinity on another field": addedTerm({
    matchFields: [{ key: "spec.podCIDR", operator: "In", values: ["a"] }],
  }),
  "added affinity without terms": args("NodeAffinity", {
    addedAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [] } },
  }),
  "added preference of weight -1": addedPreference(-1, { key: "disk", operator: "Exists" }),
  "added preference of weight 0": addedPreference(0, { key: "disk", operator: "Exists" }),
  "added preference of weight 101": addedPreference(101, { key: "disk", operator: "Exists" }),
  "added preference with a bad key": addedPreference(1, { key: "not a key", operator: "Exists" }),

  "no preemption candidates at all": args("DefaultPreemption", {
    minCandidateNodesPercentage: 0,
    minCandidateNodesAbsolute: 0,
  }),
  "candidate percentage 0": args("DefaultPreemption", { minCandidateNodesPercentage: 0 }),
  "candidate percentage 101": args("DefaultPreemption", { minCandidateNodesPercentage: 101 }),
  "candidate count -1": args("DefaultPreemption", { minCandidateNodesAbsolute: -1 }),
  "bind timeout 0": args("VolumeBinding", { bindTimeoutSeconds: 0 }),
  "bind timeout -1": args("VolumeBinding", { bindTimeoutSeconds: -1 }),
  "a volume capacity shape": args("VolumeBinding", {
    shape: [
      { utilization: 0, score: 0 },
      { utilization: 100, score: 10 },
    ],
  }),
  "a device filter timeout": args("DynamicResources", { filterTimeout: "5s" }),
  "a negative device filter timeout": args("DynamicResources", { filterTimeout: "-5s" }),
  "a device binding timeout": args("DynamicResources", { bindingTimeout: "5m" }),
  "a device binding timeout below a second": args("DynamicResources", { bindingTimeout: "5ms" }),
  "an empty volume capacity shape": args("VolumeBinding", { shape: [] }),
  "scoring by devices": plugins({ score: { enabled: named("DynamicResources") } }),
  "declared features enabled": plugins({ multiPoint: { enabled: named("NodeDeclaredFeatures") } }),
  "declared features as a scorer": plugins({ score: { enabled: named("NodeDeclaredFeatures") } }),

  "an unknown extender field": { extenders: [{ verb: "filter" }] },
  "an extender": { extenders: [{ filterVerb: "filter" }] },
  "a scoring extender without a weight": { extenders: [{ prioritizeVerb: "prioritize" }] },
  "two binding extenders": { extenders: [{ bindVerb: "bind" }, { bindVerb: "bind" }] },
};

const APP = { name: "app", image: "app:1" };
const MORE_SPECS = [
  { containers: [{ ...APP, restartPolicy: "Never" }] },
  { containers: [{ ...APP, restartPolicy: "Always" }] },
  { containers: [{ ...APP, resources: { limits: { cpu: "1", "hugepages-large": "2Mi" } } }] },
  { containers: [{ ...APP, resources: { limits: { cpu: "1", "hugepages-2Mi": "0" } } }] },
  {
    affinity: {
      nodeAffinity: {
        preferredDuringSchedulingIgnoredDuringExecution: [
          {
            weight: 1,
            preference: {
              matchExpressions: [{ key: "rack", operator: "In", values: ["not a value"] }],
            },
          },
        ],
      },
    },
  },
  {
    topologySpreadConstraints: [
      { ...ZONE_RULE, labelSelector: { matchLabels: { team: "a" } }, matchLabelKeys: ["team"] },
    ],
  },
];
const CLASSES = [
  {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "high" },
    value: 500,
  },
  {
    apiVersion: "node.k8s.io/v1",
    kind: "RuntimeClass",
    metadata: { name: "kata" },
    handler: "kata",
    overhead: { podFixed: { cpu: "100m" } },
    scheduling: { nodeSelector: { disk: "ssd" } },
  },
];

/** Clusters of one pod and the classes that it names, by the pod's spec. */
export const CLUSTERS = Object.fromEntries(
  [...DOUBTFUL_SPECS, ...MORE_SPECS].map((spec) => {
    const metadata = { name: "web", labels: { app: "web", version: "v1" } };
    const classes = CLASSES.filter((each) =>
      [spec.priorityClassName, spec.runtimeClassName].includes(each.metadata.name),
    );
    return [
      `a pod with ${JSON.stringify(spec)}`,
      [
        ...classes,
        { apiVersion: "v1", kind: "Pod", metadata, spec: { containers: [APP], ...spec } },
      ],
    ];
  }),
);
