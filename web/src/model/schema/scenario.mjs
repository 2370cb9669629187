// The JSON Schema of a scenario, for editors. The core is what judges one; a test keeps the two in step.
import { autoscaler, nodeGroupActions, nodeGroupSpec } from "./node-groups.mjs";
import {
  choice,
  defined,
  duration,
  fields,
  flag,
  integer,
  list,
  oneOrList,
  text,
} from "./words.mjs";

/** @typedef {import("./words.mjs").Schema} Schema */

/** @param {string} description */
const count = (description) => ({
  description: `${description} A number, or {min, max}.`,
  anyOf: [
    integer("Exactly this many.", { minimum: 0 }),
    fields(
      "Bounds.",
      { min: integer("At least.", { minimum: 0 }), max: integer("At most.", { minimum: 0 }) },
      { minProperties: 1 },
    ),
  ],
});

const word = { type: "string" };
const map = { type: "object" };
const apiVersion = text("Not needed.");
const named = {
  name: text("The object's name."),
  namespace: text("Its namespace, if that is not default."),
};
const target = { kind: text("The object's kind: Node, Pod, Deployment, ..."), ...named };

const selector = fields("A Kubernetes label selector.", {
  matchLabels: {
    description: "Labels that must all be there.",
    ...map,
    additionalProperties: word,
  },
  matchExpressions: list(
    "Requirements that must all hold.",
    fields(
      "A requirement on one label.",
      {
        key: text("The label."),
        operator: choice("How it is tested.", ["In", "NotIn", "Exists", "DoesNotExist"]),
        values: list("For In and NotIn.", word),
      },
      { required: ["key", "operator"] },
    ),
  ),
});

const quantity = { description: "A quantity, such as 500m.", type: ["string", "number"] };

const valueTests = fields(
  "Tests that must all pass.",
  {
    equals: { description: "Exactly this value, map or list." },
    contains: { description: "A part of a text, an item of a list, or some fields of a map." },
    exists: flag("Whether the field is there."),
    min: { ...quantity, description: "At least this number or quantity." },
    max: { ...quantity, description: "At most this number or quantity." },
    length: { description: "A test of the number of items." },
    not: { description: "A value or a test that must not fit." },
  },
  { minProperties: 1 },
);

const claims = {
  kind: text("The kind of the objects. By default, Pod."),
  fields: {
    description: "By path, such as spec.containers[0].image: a value, any of a list, or tests.",
    ...map,
    minProperties: 1,
    additionalProperties: {
      anyOf: [
        { type: ["string", "number", "boolean"] },
        { type: "array", minItems: 1 },
        valueTests,
      ],
    },
  },
  count: count("How many of the chosen objects fit the other fields. By default, all of them."),
  node: oneOrList("The node that the pod is bound to, or any of a list.", word),
  nominatedNode: oneOrList("The node that the pod has preempted on.", word),
  queue: oneOrList("The queue that the pod is in.", {
    enum: ["Active", "Backoff", "Unschedulable", "Gated"],
  }),
  phase: oneOrList("The pod's phase.", {
    enum: ["Pending", "Running", "Succeeded", "Failed", "Unknown"],
  }),
  message: oneOrList("A part of the scheduler's, the gate's or the kubelet's message.", word),
  rejectedBy: oneOrList("Exactly the plugins that rejected the pod, in any order.", word),
  wokenBy: oneOrList(
    "An event that woke it in this step: NodeAdd, UnschedulableTimeout, ...",
    word,
  ),
  woken: flag("Whether the pod left Unschedulable or Gated in this step."),
  bound: flag("Whether the pod has a node."),
  terminating: flag("Whether the pod is being deleted."),
  attempts: count("How often the pod was tried in this step."),
  requests: {
    description: "The whole pod's request of each resource: a quantity, or its min and max.",
    type: "object",
    minProperties: 1,
    additionalProperties: {
      anyOf: [
        quantity,
        { ...fields("Its bounds.", { min: quantity, max: quantity }), minProperties: 1 },
      ],
    },
  },
};

/** @param {string} description */
const time = (description) => ({
  description: `${description} A duration, or {min, max}.`,
  anyOf: [
    duration("Exactly this long."),
    fields(
      "Bounds.",
      { min: duration("At least."), max: duration("At most.") },
      { minProperties: 1 },
    ),
  ],
});

/** @type {(description: string, properties: Record<string, Schema>) => Schema} */
const figures = (description, properties) => fields(description, properties, { minProperties: 1 });

const percentages = { cpu: count("Of cpu."), memory: count("Of memory.") };

const summary = figures("Bounds on the summary of the run so far.", {
  duration: time("The simulated time."),
  nodes: count("The nodes now."),
  mostNodes: count("The most nodes at any time."),
  nodeTime: time("The time that each node was in the cluster, added up."),
  utilisation: figures("The percent of allocatable that is requested now.", percentages),
  meanUtilisation: figures("The same, on average.", percentages),
  pending: figures("Pods that wait for a node.", {
    pods: count("How many do now."),
    most: count("The most at any time."),
    totalTime: time("All their waits, added up."),
    longestTime: time("The longest wait."),
  }),
  evictions: figures("Pods that were taken off their node, by cause.", {
    total: count("For any cause."),
    preemption: count("By the scheduler, for another pod."),
    eviction: count("Through the Eviction API, as in a drain."),
    taint: count("For a NoExecute taint."),
    deviceTaint: count("For a device's NoExecute taint."),
    nodeGone: count("With their deleted node."),
    nodePressure: count("By a kubelet that is short of memory or disk."),
    criticalPod: count("By a kubelet, for a critical pod."),
  }),
  workloads: {
    description: "By namespace/Kind/name. Any part may be *.",
    ...map,
    minProperties: 1,
    additionalProperties: figures("A workload's ready pods.", {
      fewestReady: count("The fewest after step 0."),
      fewestReadyInStep: count("The fewest in this step."),
      ready: count("How many there are now."),
      timeWithoutReady: time("How long it had none, after step 0."),
    }),
  },
});

const expectation = fields(
  "What is true of some objects. With no name and no selector, it is about all of the kind.",
  {
    name: text("With kind, one object: name, or namespace/name."),
    pod: text("One pod: name, or namespace/name."),
    selector: defined("selector", "The objects that this label selector matches."),
    namespace: text("Only objects of this namespace."),
    ...claims,
    summary,
  },
  {
    anyOf: [
      ...Object.keys(claims).map((claim) => ({
        required: [claim],
        not: { required: ["summary"] },
      })),
      { required: ["summary"], maxProperties: 1 },
    ],
    not: { required: ["pod", "selector"] },
    dependencies: { name: ["kind"] },
  },
);

const actions = {
  apply: defined("manifests", "Creates these objects, or replaces those of the same name."),
  patch: fields(
    "Changes one object.",
    {
      apiVersion,
      ...target,
      merge: { description: "A JSON merge patch: null removes a field.", ...map },
      fromApply: flag("The page's kubectl apply made it, and the next one starts from it."),
    },
    { required: ["kind", "name", "merge"] },
  ),
  delete: fields(
    "Removes one object, at once unless it is graceful.",
    {
      apiVersion,
      ...target,
      graceful: flag("Gives a pod its own grace period."),
      gracePeriodSeconds: integer("Gives a pod this grace period.", { minimum: 0 }),
    },
    { required: ["kind", "name"] },
  ),
  drain: fields(
    "Cordons a node and evicts its pods, as their disruption budgets allow.",
    { node: text("The node's name.") },
    { required: ["node"] },
  ),
  evict: fields("One try at evicting a pod, which its budget may refuse.", named, {
    required: ["name"],
  }),
  permit: fields(
    "Answers for a pod that waits at Permit.",
    {
      ...named,
      plugin: text("The plugin that holds the pod."),
      reject: text("Rejects the pod with this message. Without it, the pod is allowed."),
    },
    { required: ["name", "plugin"] },
  ),
  fault: fields(
    "Arms a fault, which strikes the named object or else any.",
    {
      type: choice("What goes wrong.", [
        "FailBind",
        "FailStatusPatch",
        "SlowCycle",
        "SlowBind",
        "SlowEviction",
        "MissDelete",
      ]),
      ...named,
      times: integer("How often it strikes; 1 by default.", { minimum: 1 }),
      duration: duration("How long a SlowCycle, SlowBind or SlowEviction takes."),
      error: choice("The error of a FailBind or FailStatusPatch.", [
        "InternalError",
        "ServiceUnavailable",
        "ConnectionRefused",
        "Conflict",
        "Forbidden",
      ]),
    },
    { required: ["type"] },
  ),
  ...nodeGroupActions,
};

const pairsOfActions = Object.keys(actions).flatMap((first, index, all) =>
  all.slice(index + 1).map((second) => ({ required: [first, second] })),
);

const step = fields(
  "At most one action, and then the clock runs.",
  {
    ...actions,
    wait: duration("How long the clock runs. Without it, until the cluster settles."),
    moves: integer("How many of the ticks due in the last instant of wait run.", {
      minimum: 0,
    }),
    copies: integer("How often to apply the objects. In them, {n} is the number of the copy.", {
      minimum: 1,
      maximum: 10000,
    }),
    note: text("Narration for the reader."),
    refused: {
      description: "The API server should refuse this apply, patch or evict, and the run goes on.",
      anyOf: [flag("For any reason."), text("A part of the refusal's field path or message.")],
    },
    expect: defined("expect", "What is true when the step ends. If not, schedscope run exits 1."),
  },
  { not: { anyOf: pairsOfActions }, dependencies: { moves: ["wait"], copies: ["apply"] } },
);

const answer = fields(
  "A fixed answer.",
  {
    status: choice("Skip is only for preFilter, and Wait only for permit.", [
      "Success",
      "Error",
      "Unschedulable",
      "UnschedulableAndUnresolvable",
      "Wait",
      "Skip",
      "Pending",
    ]),
    message: text("The reason that the plugin gives."),
    timeout: duration("How long a Wait lasts."),
    until: fields("Once this object exists, the answer is Success.", target, {
      required: ["kind", "name"],
    }),
  },
  { required: ["status"] },
);

/** @type {(points: string, schema: (point: string) => Schema) => Record<string, Schema>} */
const atEach = (points, schema) =>
  Object.fromEntries(points.split(" ").map((point) => [point, schema(point)]));

const pluginName = text("The plugin's name.");
const plugin = {
  anyOf: [
    fields(
      "A plugin in JavaScript.",
      {
        name: pluginName,
        code: text("Declares filter, score or permit, and events. It runs only with consent."),
      },
      { required: ["name", "code"] },
    ),
    fields(
      "A plugin with fixed answers.",
      {
        name: pluginName,
        selector: defined("selector", "The pods that it answers for. Others pass."),
        ...atEach("preEnqueue preFilter filter reserve permit preBind", (point) =>
          defined("answer", `Its answer at ${point}.`),
        ),
        events: list(
          "What can wake a pod that it rejected. Without this, everything.",
          fields(
            "A subscription.",
            {
              resource: text("Pod, Node, storage.k8s.io/StorageClass, *, or plural.version.group."),
              actions: list("Add, Delete, Update, UpdateNodeLabel, ... All by default.", word),
              hint: choice("Its answer to the event.", ["QueueSkip", "Queue", "Error"]),
            },
            { required: ["resource"] },
          ),
        ),
      },
      { required: ["name"] },
    ),
  ],
};

const listedPlugin = fields("A plugin.", {
  name: text("The plugin's name, or * to disable all."),
  weight: integer("What its score is multiplied by."),
});
const pluginSet = fields("Changes to the default plugins.", {
  enabled: list("Plugins to add, or to give a weight.", listedPlugin),
  disabled: list("Plugins to leave out.", listedPlugin),
});
const percentage = integer("The search stops once this share of the nodes fits; 0 adapts.", {
  minimum: 0,
  maximum: 100,
});
const unused = { description: "Accepted, and changes no decision." };

const scheduler = fields("The fields of a KubeSchedulerConfiguration.", {
  apiVersion: choice("Not needed.", ["kubescheduler.config.k8s.io/v1"]),
  kind: choice("Not needed.", ["KubeSchedulerConfiguration"]),
  profiles: list(
    "One for each scheduler name.",
    fields("A profile.", {
      schedulerName: text("Pods pick the profile by it; default-scheduler by default."),
      plugins: fields(
        "Plugins to switch on or off, by extension point.",
        atEach(
          "multiPoint preEnqueue queueSort preFilter filter postFilter preScore score reserve permit preBind bind postBind placementGenerate placementScore podGroupPostFilter",
          (point) => defined("pluginSet", `Changes at ${point}.`),
        ),
      ),
      pluginConfig: list(
        "Plugins' arguments.",
        fields("One plugin's arguments.", {
          name: pluginName,
          args: {
            description: "As in Kubernetes: {scoringStrategy: {type: MostAllocated}}.",
            ...map,
          },
        }),
      ),
      percentageOfNodesToScore: percentage,
    }),
  ),
  percentageOfNodesToScore: percentage,
  podInitialBackoffSeconds: integer("The first backoff; 1 by default.", { minimum: 1 }),
  podMaxBackoffSeconds: integer("The longest backoff; 10 by default.", { minimum: 1 }),
  extenders: list("Not modelled: each gives a warning.", map),
  ...atEach(
    "metadata parallelism leaderElection clientConnection enableProfiling enableContentionProfiling delayCacheUntilActive",
    () => unused,
  ),
});

const layers = [
  ..."resources selectors features taints pod-affinity spread scores".split(" "),
  ..."preemption gangs budgets autoscaler volumes devices framework sampling queue".split(" "),
];

const binding = {
  anyOf: [
    text("A path from the scenario's root: scheduler.percentageOfNodesToScore, steps[0].wait."),
    fields(
      "A field of the first object with this kind and name, in the cluster or a step's apply.",
      {
        ...target,
        step: integer("Only an object that this step applies; 0 is the cluster.", { minimum: 0 }),
        path: text('Such as spec.containers[0].image, spec.taints[key=gpu] or labels["a.io/b"].'),
      },
      { required: ["path"], dependencies: { kind: ["name"], name: ["kind"] } },
    ),
  ],
};

/** @param {string} description */
const amount = (description) => ({
  description: `${description} A number with at most one unit: 3, 500m, 4Gi, 30s, 25%.`,
  type: ["string", "number"],
});

const controlTypes = {
  slider: fields(
    "A range of amounts.",
    {
      min: amount("The lowest."),
      max: amount("The highest."),
      step: amount("The smallest move, in whose unit values are written; 1 by default."),
      unit: text("A word to show after the value, such as cpu."),
    },
    { required: ["min", "max"] },
  ),
  switch: fields(
    "Two values. Where one is left out, the field is absent.",
    {
      whenOn: { description: "The field's value while the switch is on." },
      whenOff: { description: "The field's value while the switch is off." },
    },
    { minProperties: 1 },
  ),
  choice: list(
    "Values to choose from.",
    {
      anyOf: [
        { type: ["string", "number", "boolean"] },
        fields(
          "A value with a label.",
          {
            label: text("As the reader sees it."),
            value: { description: "Any value. Without it, the field is absent." },
          },
          { required: ["label"] },
        ),
      ],
    },
    { minItems: 2 },
  ),
};

const control = fields(
  "A slider, a switch or a choice. It starts at the value that the scenario has.",
  {
    label: text("As the reader sees it."),
    bind: oneOrList("The field that it sets, or a list of fields.", binding),
    ...controlTypes,
  },
  {
    required: ["label", "bind"],
    anyOf: Object.keys(controlTypes).map((type) => ({ required: [type] })),
    maxProperties: 3,
  },
);

const manifest = {
  description: "A Kubernetes object, or a List of them.",
  ...map,
  properties: { apiVersion: text("Such as v1 or apps/v1."), kind: target.kind },
  required: ["apiVersion", "kind"],
  if: { properties: { apiVersion: { enum: ["schedscope/v1"] }, kind: { enum: ["NodeGroup"] } } },
  then: { properties: { spec: defined("nodeGroup", "The group.") }, required: ["spec"] },
};

/** @typedef {import("../../engine/protocol.ts").Capabilities} Capabilities */

/** @param {Capabilities["releases"]} releases */
function featureGates(releases) {
  const gates = releases.flatMap((one) =>
    Object.keys({ ...one.featureGates, ...one.lockedFeatureGates }),
  );
  return [...new Set(gates)].map((gate) => {
    const names = releases.filter((one) => gate in one.featureGates).map(({ name }) => name);
    return [gate, flag(`Releases that can switch it: ${names.join(", ") || "none"}.`)];
  });
}

/**
 * What `defined` can name.
 * @param {Capabilities} capabilities
 */
export const definitions = ({ releases, defaultRelease, controllers, shapes = [] }) => ({
  answer,
  expect: oneOrList("One expectation, or a list.", expectation),
  manifests: oneOrList("One object, or a list.", manifest),
  nodeGroup: nodeGroupSpec(shapes),
  plugins: list("Plugins of your own.", plugin),
  pluginSet,
  scheduler,
  selector,
  step,
  scenario: fields("A cluster, and a list of things done to it.", {
    apiVersion: choice("The version of this format.", ["schedscope/v1"]),
    kind: choice("What this file is.", ["Scenario"]),
    metadata: unused,
    title: text("Shown to the reader."),
    description: text("Shown to the reader, below the title."),
    // Without quotes, YAML makes a number of it.
    kubernetes: choice(
      [
        `The release to play. By default, that of the newest kubelet in the cluster, or ${defaultRelease}.`,
        ...releases.flatMap(({ name, unrecorded }) =>
          unrecorded ? `${name} is read from source and not yet checked against a real one.` : [],
        ),
      ].join(" "),
      [String, Number].flatMap((spelt) => releases.map(({ name }) => spelt(name))),
    ),
    newestByDefault: flag("Defaults to the newest recorded release, as plain objects do."),
    featureGates: fields(
      "Feature gates. One of the release's that is not listed here is accepted with a warning.",
      Object.fromEntries(featureGates(releases)),
      { additionalProperties: { type: "boolean" } },
    ),
    scheduler: defined("scheduler", "The scheduler's configuration."),
    plugins: defined("plugins", "Plugins that join every profile, after the default ones."),
    controllers: list("The controllers that run. All by default; [] leaves only the scheduler.", {
      enum: controllers,
    }),
    autoscaler,
    seed: integer(
      "Decides what is left to chance, such as ties before 1.35. The same seed gives the same run.",
    ),
    cluster: defined("manifests", "The objects that exist before the scheduler starts: step 0."),
    clusterWait: duration("How long step 0 runs."),
    clusterMoves: integer("Step 0's moves, beside clusterWait.", { minimum: 0 }),
    clusterExpect: defined("expect", "What is true when step 0 ends."),
    steps: list("What is done to the cluster, counted from 1.", defined("step", "A step.")),
    figure: fields("What a figure draws.", {
      layers: list("The ideas to draw. By default, those that decided.", { enum: layers }),
      pod: text("The pod to follow where there is a choice: name, or namespace/name."),
    }),
    controls: list("What the reader can change beside the figure.", control),
  }),
});
