// The large example, which is generated: nodes in pools and zones, and waves of Deployments.
import type { Manifest, Scenario, Step } from "../../engine/scenario.ts";
import { figure } from "../../base/numbers.ts";

export const PARAMETERS = {
  nodes: { label: "Nodes", least: 100, most: 5000, usual: 5000 },
  podsPerNode: { label: "Pods per node", least: 1, most: 30, usual: 30 },
  zones: { label: "Zones", least: 2, most: 8, usual: 5 },
};

export type Parameters = Record<keyof typeof PARAMETERS, number>;

const ZONE = "topology.kubernetes.io/zone";
const WAVES = 10;
const SERVICES =
  "api auth cart catalog checkout feed images inbox maps orders pay profile reviews search web";
const REQUESTS = [
  { cpu: "250m", memory: "512Mi" },
  { cpu: "500m", memory: "2Gi" },
  { cpu: "100m", memory: "256Mi" },
  { cpu: "1", memory: "2Gi" },
  { cpu: "500m", memory: "1Gi" },
];
const POOLS = {
  compute: { cpu: "48", memory: "96Gi" },
  database: { cpu: "16", memory: "256Gi" },
  general: { cpu: "16", memory: "64Gi" },
  gpu: { cpu: "64", memory: "512Gi", "nvidia.com/gpu": "8" },
};

type Pool = keyof typeof POOLS;

/** What is missing or out of range gets the usual or the nearest value. */
export function parametersIn(query: URLSearchParams): Parameters {
  const values = Object.entries(PARAMETERS).map(([name, { least, most, usual }]) => [
    name,
    Math.min(most, Math.max(least, Math.round(Number(query.get(name))) || usual)),
  ]);
  return Object.fromEntries(values) as Parameters;
}

export function largeExample({ nodes, podsPerNode, zones }: Parameters): Scenario {
  // The zones differ in size, so an even spread of pods fills the smallest first.
  const weights = Array.from({ length: zones }, (_, zone) => 1.25 - (0.5 * zone) / (zones - 1));
  const pools = divide(nodes, weights).map(poolsOf);
  const cluster = pools.flatMap((sizes, zone) =>
    Object.entries(sizes).flatMap(([pool, length]) =>
      Array.from({ length }, (_, index) => node("abcdefgh"[zone], pool as Pool, index + 1)),
    ),
  );
  const pods = nodes * podsPerNode;
  const stuck = stuckWorkloads(pools);
  const left = pods - stuck.reduce((sum, { replicas }) => sum + replicas, 0);
  return {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    title: `${figure(nodes)} nodes and ${figure(pods)} pods`,
    description:
      "Deployments arrive in waves, each spread evenly over zones of unequal size. Some of the " +
      "last pods stay Pending: choose a group in the queue to see why.",
    cluster,
    steps: [
      ...divide(left, Array<number>(WAVES).fill(1)).map(wave),
      { note: "Five workloads ask for what is scarce.", apply: stuck.map(deployment) },
    ],
  };
}

/** Whole shares that add up to `total`. */
function divide(total: number, weights: number[]): number[] {
  const sum = (some: number[]) => some.reduce((all, weight) => all + weight, 0);
  const upTo = (end: number) => Math.round((total * sum(weights.slice(0, end))) / sum(weights));
  return weights.map((_, index) => upTo(index + 1) - upTo(index));
}

function poolsOf(nodes: number): Record<Pool, number> {
  const [compute, database, gpu] = [0.36, 0.025, 0.015].map((share) => Math.ceil(share * nodes));
  return { compute, database, general: nodes - compute - database - gpu, gpu };
}

function node(zone: string, pool: Pool, number: number): Manifest {
  const name = `${zone}-${pool}-${String(number).padStart(4, "0")}`;
  const dedicated = pool === "database" || pool === "gpu";
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { "kubernetes.io/hostname": name, [ZONE]: `zone-${zone}`, pool } },
    spec: dedicated ? { taints: [{ key: "dedicated", value: pool, effect: "NoSchedule" }] } : {},
    status: { allocatable: { ...POOLS[pool], pods: "110" } },
  };
}

interface Workload {
  name: string;
  replicas: number;
  resources?: Manifest;
  spec: Manifest;
}

function wave(pods: number, index: number): Step {
  const services = SERVICES.split(" ");
  const shares = divide(pods, Array<number>(services.length).fill(1));
  const apply = services.map((service, position) => {
    const name = `${service}-${index + 1}`;
    const resources = { requests: REQUESTS[position % REQUESTS.length] };
    return deployment({ name, replicas: shares[position], resources, spec: spread(name) });
  });
  return { note: `Wave ${index + 1} of ${WAVES}: ${figure(pods)} pods.`, apply };
}

function stuckWorkloads(pools: Record<Pool, number>[]): Workload[] {
  const total = (pool: Pool) => pools.reduce((sum, sizes) => sum + sizes[pool], 0);
  const inPool = (pool: Pool) => ({
    nodeSelector: { pool },
    tolerations: [{ key: "dedicated", value: pool }],
  });
  const oneInEachZone = { topologyKey: ZONE, labelSelector: selector("gateway") };
  return [
    {
      name: "trainer",
      replicas: total("gpu") + 6,
      resources: { limits: { "nvidia.com/gpu": "8" } },
      spec: inPool("gpu"),
    },
    // One fills a node. Once the smallest zone is full, the spread bars the free nodes of the rest.
    {
      name: "ledger",
      replicas: total("database") + 1,
      resources: { requests: { cpu: "12", memory: "200Gi" } },
      spec: { ...inPool("database"), ...spread("ledger") },
    },
    {
      name: "gateway",
      replicas: pools.length + 3,
      spec: {
        affinity: {
          podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [oneInEachZone] },
        },
      },
    },
    { name: "reports", replicas: 2, spec: { nodeSelector: { pool: "generel" } } },
    { name: "import", replicas: 4, spec: { schedulingGates: [{ name: "example.com/quota" }] } },
  ];
}

function spread(app: string): Manifest {
  const rule = { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: "DoNotSchedule" };
  return { topologySpreadConstraints: [{ ...rule, labelSelector: selector(app) }] };
}

function selector(app: string): Manifest {
  return { matchLabels: { app } };
}

function deployment({ name, replicas, resources, spec }: Workload): Manifest {
  const container = {
    name: "app",
    image: "app:1",
    resources: resources ?? { requests: REQUESTS[0] },
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: {
      replicas,
      selector: selector(name),
      template: { metadata: { labels: { app: name } }, spec: { containers: [container], ...spec } },
    },
  };
}
