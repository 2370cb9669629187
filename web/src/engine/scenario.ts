import type { AutoscalerSettings } from "./node-groups.ts";
import type { EvictionCause } from "./summary.ts";
import type { QueueName } from "./trace.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A Kubernetes object, as in a manifest. */
export type Manifest = Record<string, Json>;

export interface Target {
  kind: string;
  name: string;
  namespace?: string;
}

/** A number, or its bounds. */
type Count = number | { min?: number; max?: number };

type Quantity = string | number;

/** A duration, such as 90s, or its bounds. */
type Time = string | { min?: string; max?: string };
type Counts<Name extends string> = Partial<Record<Name, Count>>;

export interface SummaryExpectation extends Counts<"nodes" | "mostNodes"> {
  duration?: Time;
  nodeTime?: Time;
  utilisation?: Counts<"cpu" | "memory">;
  meanUtilisation?: Counts<"cpu" | "memory">;
  pending?: Counts<"pods" | "most"> & { totalTime?: Time; longestTime?: Time };
  evictions?: Counts<EvictionCause | "total">;
  /** By `namespace/Kind/name`, where any part may be `*`. */
  workloads?: Record<
    string,
    Counts<"fewestReady" | "fewestReadyInStep" | "ready"> & { timeWithoutReady?: Time }
  >;
}

/** What is true of some objects when a step ends. A list of values means any one of them. */
export interface Expectation {
  /** By default, Pod. Other kinds take only `name`, `namespace`, `selector`, `count` and `fields`. */
  kind?: string;
  /** With `kind`: `name` or `namespace/name`. */
  name?: string;
  /** By path: a value, or tests such as `{min: 2}`, `{contains: "nginx"}` or `{exists: false}`. */
  fields?: Record<string, Json>;
  /** `name` or `namespace/name`. With neither this nor `selector`, every pod is meant. */
  pod?: string;
  /** A Kubernetes label selector. */
  selector?: Manifest;
  namespace?: string;
  /** How many of the chosen pods fit the other fields. By default all do, and there is one at least. */
  count?: Count;
  node?: string | string[];
  bound?: boolean;
  nominatedNode?: string | string[];
  queue?: QueueName | QueueName[];
  phase?: string | string[];
  terminating?: boolean;
  /** A part of the message. */
  message?: string | string[];
  /** All of the plugins that rejected the pod, in any order. */
  rejectedBy?: string | string[];
  /** The whole pod's request of each resource: a quantity, or its bounds. */
  requests?: Record<string, Quantity | { min?: Quantity; max?: Quantity }>;
  /** These three are about this step alone. */
  woken?: boolean;
  wokenBy?: string | string[];
  attempts?: Count;
  /** In place of all the above: bounds on the summary of the run so far. */
  summary?: SummaryExpectation;
}

/** At most one action. Without `wait`, the step runs until the cluster settles. */
export interface Step {
  apply?: Manifest | Manifest[];
  /** Applies the objects this often. In them, `{n}` stands for the number of the copy, from 1. */
  copies?: number;
  /** With `fromApply`, the page's `kubectl apply` made it, and the next one starts from it. */
  patch?: Target & { merge: Manifest; fromApply?: boolean };
  /** At once, unless it is `graceful` (the pod's own grace period) or has `gracePeriodSeconds`. */
  delete?: Target & { graceful?: boolean; gracePeriodSeconds?: number };
  /** Cordons the node, and evicts its pods as their disruption budgets allow. */
  drain?: { node: string };
  /** One try at a graceful delete that the pod's disruption budget may refuse. */
  evict?: { name: string; namespace?: string };
  /** Answers for a pod that waits at Permit. */
  permit?: { name: string; namespace?: string; plugin: string; reject?: string };
  /** Arms a fault: `{type: "FailBind"}`. */
  fault?: Manifest;
  /** The zone's nodes stop answering, and no new node can start there. */
  loseZone?: { zone: string };
  restoreZone?: { zone: string };
  /** Replaces each node of a NodeGroup. The limits are numbers of nodes, or percentages. */
  upgradeGroup?: { name: string; maxSurge?: number | string; maxUnavailable?: number | string };
  /** A Go duration: `10s`, `6m`, `1500ms`. */
  wait?: string;
  /** How many of the ticks that are due in the last instant of `wait` run. */
  moves?: number;
  note?: string;
  /** The API server should refuse the action, and the run goes on. Text is a part of the refusal. */
  refused?: boolean | string;
  expect?: Expectation | Expectation[];
}

/** The ideas that a figure can draw. */
export const LAYERS = [
  "resources",
  "selectors",
  "features",
  "taints",
  "pod-affinity",
  "spread",
  "scores",
  "preemption",
  "gangs",
  "budgets",
  "autoscaler",
  "volumes",
  "devices",
  "framework",
  "sampling",
  "queue",
] as const;

export type Layer = (typeof LAYERS)[number];

export interface Figure {
  /** Without it, the stage picks them from what decided. */
  layers?: Layer[];
  /** The pod to follow where there is a choice: `name` or `namespace/name`. */
  pod?: string;
}

/** A field of the object that it names or, without `kind`, of the scenario. Text is a `path`. */
export type Binding = string | (Partial<Target> & { step?: number; path: string });

/** Lets the reader change some fields. It has one of `slider`, `switch` and `choice`. */
export interface Control {
  label: string;
  bind: Binding | Binding[];
  /** `unit` is only shown, after the value. */
  slider?: { min: Quantity; max: Quantity; step?: Quantity; unit?: string };
  /** Where a value is left out, here or in a choice, the field is absent. */
  switch?: { whenOn?: Json; whenOff?: Json };
  choice?: (string | number | { label: string; value?: Json })[];
}

export interface Scenario {
  apiVersion: "schedscope/v1";
  kind: "Scenario";
  title?: string;
  description?: string;
  /** A number where YAML has it without quotes. `load` tells which release it means. */
  kubernetes?: string | number;
  /** Marks plain objects and new work. If nothing tells their release, it is the newest recorded. */
  newestByDefault?: boolean;
  featureGates?: Record<string, boolean>;
  /** The fields of a KubeSchedulerConfiguration. */
  scheduler?: Manifest;
  /** Each has JavaScript as its `code`, or scripted answers in other fields. */
  plugins?: ({ name: string; code?: string } & Record<string, unknown>)[];
  controllers?: string[];
  autoscaler?: AutoscalerSettings;
  seed?: number;
  cluster?: Manifest[];
  /** How long step 0 runs, as a step's `wait`. */
  clusterWait?: string;
  /** As a step's `moves`. */
  clusterMoves?: number;
  /** What is true when step 0 ends, as a step's `expect`. */
  clusterExpect?: Expectation | Expectation[];
  steps?: Step[];
  figure?: Figure;
  controls?: Control[];
}
