// Scenarios that pass a limit of the core, and the objects that they are made of.
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const containers = (...requests) =>
  requests.map((each, index) => ({ name: `c${index}`, image: "a", resources: { requests: each } }));
export const node = (name, allocatable = { cpu: 4, memory: "8Gi", pods: 110 }) => ({
  ...{ apiVersion: "v1", kind: "Node", metadata: { name } },
  status: { allocatable },
});
export const pod = (name, ...requests) => ({
  ...{ apiVersion: "v1", kind: "Pod", metadata: { name } },
  spec: { containers: containers(...requests) },
});
export const workload = (kind, name, spec, podSpec) => ({
  ...{ apiVersion: kind === "Job" ? "batch/v1" : "apps/v1", kind, metadata: { name } },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: containers({}), ...podSpec },
    },
    ...spec,
  },
});
export const deployment = (name, replicas) => workload("Deployment", name, { replicas });
const job = (name, spec) =>
  workload("Job", name, { manualSelector: true, ...spec }, { restartPolicy: "Never" });
export const YEAR = { wait: "8760h" };

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
/** What each is refused with, then its cluster (or, if that is large, what makes it) and its steps. */
export const REFUSALS = {
  "20,001 nodes": [/limit of 20000 objects of kind Node/, () => many(20_001, (i) => node(`n${i}`))],
  "500,001 pods": [
    /limit of 500000 objects of kind Pod/,
    () => many(500_001, (i) => pod(`p${i}`, {})),
  ],
  "two billion replicas": [/limit of 500000/, [deployment("a", 2e9)]],
  "a Job's parallelism": [/limit of 500000/, [job("a", { parallelism: 2e9 })]],
  "workloads that add up": [
    /limit of 500000 pods.*StatefulSet default\/c, with 300000/s,
    [
      deployment("a", 100_000),
      job("b", { parallelism: 100_000 }),
      workload("StatefulSet", "c", { replicas: 300_000 }),
      pod("last", {}),
    ],
  ],
  "DaemonSets on many nodes": [
    /limit of 500000 pods/,
    [...many(1000, (i) => node(`n${i}`)), ...many(501, (i) => workload("DaemonSet", `d${i}`))],
  ],
  "a later scaling": [
    /steps\[0\].*limit of 500000 pods|limit of 500000 pods.*steps\[0\]/s,
    [deployment("a", 2), deployment("b", 2)],
    [{ patch: { kind: "Deployment", name: "a", merge: { spec: { replicas: 499_999 } } } }],
  ],
  "deep nesting": [/more than 100 deep, which is the limit/, [{ ...node("a"), spec: nested(101) }]],
  "a wait of two years": [/limit of one year/, [], [{ wait: "17520h" }]],
  "thousands of years": [/limit of ten years/, [], many(3000, () => YEAR)],
  "a pod that waits for eleven years": [
    /steps\[10\]\.wait.*limit of ten years/,
    [pod("p", {})],
    many(11, () => YEAR),
  ],
  "pods that wait for a year": [
    /limit of 2000000 extra ticks/,
    [node("a"), ...many(100, (i) => pod(`p${i}`, { cpu: 9 }))],
    [YEAR],
  ],
  "a binding that fails for a year": [
    /limit of 2000000 extra ticks/,
    [node("a")],
    [{ fault: { type: "FailBind", times: 2e9 } }, { apply: pod("p", {}), ...YEAR }],
  ],
};
