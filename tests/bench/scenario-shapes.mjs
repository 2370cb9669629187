// Scenarios for each controller and plugin. All in one grows with its `n`, mostly its nodes.
import { HOST, ZONE } from "./dump-objects.mjs";
import {
  among,
  budget,
  database,
  deployment,
  devices,
  job,
  localVolume,
  newVersion,
  node,
  nodeGroup,
  nodeName,
  nodes,
  object,
  patch,
  pod,
  podGroup,
  quota,
  remove,
  service,
  storageClass,
  times,
  workload,
} from "./scenario-objects.mjs";

/** `parts(n)` gives the cluster, the steps and any other fields. */
const shape = (size, parts) => ({
  size,
  command: ["run", "--no-trace"],
  input(n) {
    const [cluster, steps = [], more] = parts(n);
    return {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      cluster: cluster.flat(),
      steps,
      ...more,
    };
  },
});

const apps = (n, rulesOf = () => ({})) =>
  times(n, (index) => deployment(`app${index}`, 5, rulesOf(`app${index}`)));
const budgets = (n) => times(n, (index) => budget(`app${index}`));
const databases = (n) => times(n, (index) => database(`db${index}`));
const agents = times(3, (index) => workload("DaemonSet", `agent${index}`));
const onEveryThird = (n, stepFor) => times(n / 3, (index) => stepFor(nodeName(3 * index)));

const term = (app, topologyKey) => ({ labelSelector: among(app), topologyKey });
const requires = (kind, ...terms) => ({
  affinity: { [kind]: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
});
const spread = (app) => ({
  topologySpreadConstraints: [
    { ...term(app, ZONE), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" },
  ],
});
const withDevice = { resourceClaims: [{ name: "card", resourceClaimTemplateName: "accelerator" }] };
const urgent = object("scheduling.k8s.io/v1", "PriorityClass", "urgent", { value: 1000 });
const localVolumes = (n) =>
  times(3 * n, (index) => localVolume(`disk${index}`, nodeName(index % n)));

const PLUGINS = {
  services: shape(200, (n) => [[nodes(n), apps(n), times(n, (index) => service(`app${index}`))]]),
  affinity: shape(200, (n) => [
    [nodes(n), apps(n, (app) => requires("podAffinity", term(app, ZONE)))],
  ]),
  "anti-affinity": shape(200, (n) => [
    [nodes(n), apps(n, (app) => requires("podAntiAffinity", term(app, HOST)))],
  ]),
  spread: shape(200, (n) => [[nodes(n), apps(n, spread)]]),
  ports: shape(200, (n) => [
    [
      nodes(n),
      apps(n, (app) => ({ ports: [{ containerPort: 80, hostPort: 2000 + Number(app.slice(3)) }] })),
    ],
  ]),
  gates: shape(200, (n) => [
    [
      nodes(n),
      times(n, (index) => pod(`held${index}`, { schedulingGates: [{ name: "example.com/hold" }] })),
    ],
    times(n, (index) => patch("Pod", `held${index}`, { spec: { schedulingGates: null } })),
  ]),
  "provisioned-volumes": shape(200, (n) => [
    [nodes(n), storageClass("disks.example.com"), databases(n)],
  ]),
  "immediate-volumes": shape(200, (n) => [
    [nodes(n), storageClass("disks.example.com", "Immediate"), databases(n)],
  ]),
  "local-volumes": shape(100, (n) => [
    [nodes(n), storageClass("kubernetes.io/no-provisioner"), localVolumes(n), databases(n)],
  ]),
  devices: shape(100, (n) => [[nodes(n), devices(n), deployment("model", 3 * n, withDevice)]]),
  preemption: shape(100, (n) => [
    [nodes(n), urgent, apps(n, () => ({ cpu: "3" })), budgets(n)],
    [{ apply: deployment("rush", Math.ceil(n / 4), { cpu: "3", priorityClassName: "urgent" }) }],
  ]),
};

const CONTROLLERS = {
  deployments: shape(200, (n) => [[nodes(n), apps(n)]]),
  rollouts: shape(100, (n) => [
    [nodes(n), apps(n), budgets(n)],
    times(n, (index) => newVersion("Deployment", `app${index}`)),
  ]),
  "scale-down": shape(200, (n) => [
    [nodes(n), deployment("web", 5 * n)],
    [patch("Deployment", "web", { spec: { replicas: 1 } })],
  ]),
  "bare-pods": shape(200, (n) => [
    [nodes(n), apps(n)],
    times(n, (index) => ({ apply: pod(`task${index}`) })),
  ]),
  "stateful-set": shape(200, (n) => [
    [nodes(n), workload("StatefulSet", "store", n, {}, { serviceName: "store" })],
  ]),
  "daemon-rollout": shape(100, (n) => [[nodes(n), agents], [newVersion("DaemonSet", "agent0")]]),
  "joining-nodes": shape(100, (n) => [agents, times(n, (index) => ({ apply: node(index) }))]),
  jobs: shape(200, (n) => [[nodes(n), times(n, (index) => job(`batch${index}`, 4, 2))]]),
  drains: shape(100, (n) => [
    [nodes(n), apps(n), budgets(n)],
    onEveryThird(n, (name) => ({ drain: { node: name } })),
  ]),
  "taint-eviction": shape(200, (n) => [
    [nodes(n), apps(n)],
    onEveryThird(n, (name) =>
      patch("Node", name, { spec: { taints: [{ key: "broken", effect: "NoExecute" }] } }),
    ),
  ]),
  "deleted-nodes": shape(200, (n) => [
    [nodes(n), apps(n)],
    onEveryThird(n, (name) => remove("Node", name)),
  ]),
  "node-pressure": shape(100, (n) => [
    [
      nodes(n),
      apps(n),
      times(n / 3, (index) =>
        pod(`leak${index}`, {}, { annotations: { "schedscope.dev/memory-use": "70Gi" } }),
      ),
    ],
    [{ wait: "1m" }],
  ]),
  garbage: shape(200, (n) => [
    [nodes(n), apps(n)],
    times(n, (index) => remove("Deployment", `app${index}`)),
  ]),
  quota: shape(100, (n) => [
    [nodes(n), quota("team", 3 * n), apps(n)],
    [patch("ResourceQuota", "team", { spec: { hard: { pods: String(5 * n) } } })],
  ]),
  quotas: shape(200, (n) => [
    [
      nodes(n),
      times(n, (index) => [
        object("v1", "Namespace", `team${index}`),
        quota(`team${index}/pods`, 3),
        deployment(`team${index}/web`, 5),
      ]),
    ],
  ]),
  expectations: shape(200, (n) => [
    [nodes(n), apps(n)],
    times(n, (index) => ({
      expect: { kind: "Deployment", name: `app${index}`, fields: { "status.readyReplicas": 5 } },
    })),
  ]),
};

const GANGS = { kubernetes: "1.36", featureGates: { GenericWorkload: true, GangScheduling: true } };
const member = (podGroupName) => ({ schedulingGroup: { podGroupName } });

const GROUPS = {
  gang: shape(200, (n) => [
    [nodes(n), podGroup("train", 2 * n), deployment("train", 2 * n, member("train"))],
    [],
    GANGS,
  ]),
  gangs: shape(100, (n) => [
    [nodes(n), times(n, (index) => podGroup(`app${index}`, 5)), apps(n, member)],
    [],
    GANGS,
  ]),
  "scale-up": shape(50, (n) => [
    [nodeGroup({ size: 3, max: 2 * n }), agents, apps(n, () => ({ cpu: "500m" }))],
  ]),
  "unneeded-nodes": shape(50, (n) => [
    [nodeGroup({ size: n, min: 1, max: n }), apps(n / 2)],
    [{ wait: "2h" }],
  ]),
  "zone-loss": shape(50, (n) => [
    [nodeGroup({ size: n, max: 2 * n }), apps(n), budgets(n)],
    [{ loseZone: { zone: "a" }, wait: "20m" }],
  ]),
  "group-upgrade": shape(30, (n) => [
    [nodeGroup({ size: n }), apps(n), budgets(n)],
    [{ upgradeGroup: { name: "pool" } }],
  ]),
};

export const SCENARIO_SHAPES = { ...PLUGINS, ...CONTROLLERS, ...GROUPS };
