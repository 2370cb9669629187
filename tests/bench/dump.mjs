// A dump of a busy cluster, as `kubectl get nodes,pods -A` prints it in JSON or YAML.
import { dump } from "js-yaml";
import { digest, HOST, node, pod, uid, ZONE } from "./dump-objects.mjs";

const ZONES = ["eu-a", "eu-b", "eu-c"];
const REPLICAS = 25;
const SMALL = { cpu: "100m", memory: "256Mi" };
const among = (app) => ({ matchLabels: { app } });

/** Each keeps a pod from every node, in another way. */
const TROUBLES = [
  () => ({ requests: { cpu: "14", memory: "8Gi" } }),
  () => ({ requests: { cpu: "500m", memory: "56Gi" } }),
  () => ({ rules: { nodeSelector: { pool: "genral" } } }),
  () => ({ rules: { nodeSelector: { pool: "gpu" } } }),
  () => ({ rules: { nodeSelector: { pool: "retired" } } }),
  () => ({ ports: [{ containerPort: 9100, hostPort: 9100, protocol: "TCP" }] }),
  () => ({ rules: affinity("podAntiAffinity", "exporter", HOST) }),
  () => ({ rules: affinity("podAffinity", "cache", ZONE) }),
  (app) => ({ rules: spread(app, "topology.example.com/rack", "DoNotSchedule") }),
  () => ({ rules: { schedulingGates: [{ name: "example.com/quota" }] } }),
];

function affinity(kind, app, topologyKey) {
  const term = { labelSelector: among(app), namespaces: ["team-0"], topologyKey };
  return { affinity: { [kind]: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
}

function spread(app, topologyKey, whenUnsatisfiable) {
  const constraint = { labelSelector: among(app), maxSkew: 1, topologyKey, whenUnsatisfiable };
  return { topologySpreadConstraints: [constraint] };
}

/** The text as bytes. Of `pods`, one is on each of the `nodes` (10 or more), and `pending` wait. */
export function clusterDump(format, size) {
  const { head, item, between, tail } = FORMATS[format];
  const parts = [];
  for (const text of items(size, item))
    parts.push(Buffer.from((parts.length ? between : head) + text));
  return Buffer.concat([...parts, Buffer.from(tail)]);
}

const FORMATS = {
  json: {
    head: '{\n    "apiVersion": "v1",\n    "items": [\n',
    item: (object) => JSON.stringify(object, sortKeys, 4).replace(/^/gm, " ".repeat(8)),
    between: ",\n",
    tail: '\n    ],\n    "kind": "List",\n    "metadata": {\n        "resourceVersion": ""\n    }\n}\n',
  },
  yaml: {
    head: "apiVersion: v1\nitems:\n",
    item: (object) => dump([object], { seqNoIndent: true, sortKeys: true, lineWidth: -1 }),
    between: "",
    tail: 'kind: List\nmetadata:\n  resourceVersion: ""\n',
  },
};

function sortKeys(_, value) {
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function* items({ nodes, pods, pending }, print) {
  const nodeName = (index) => `node-${String(index).padStart(5, "0")}`;
  const pool = (index) => ["gpu", "retired"][index % 50] ?? "general";
  for (let index = 0; index < nodes; index++) {
    const taints =
      pool(index) === "gpu" ? [{ effect: "NoSchedule", key: "example.com/gpu" }] : undefined;
    const unschedulable = pool(index) === "retired" || undefined;
    yield print(
      node({
        name: nodeName(index),
        zone: ZONES[index % 3],
        pool: pool(index),
        taints,
        unschedulable,
      }),
    );
  }

  // Printing is slow, so a workload is printed once, with blanks that each replica fills in.
  let serial = 0;
  function* replicas(workload, count, placed) {
    const blanks = { suffix: "ZsuffixZ", uid: "ZuidZ", container: "ZcontainerZ" };
    const text = print(
      pod({ requests: SMALL, ...workload }, { ...blanks, node: placed ? "ZnodeZ" : undefined }),
    );
    for (let index = 0; index < count; index++, serial++) {
      const name = String(serial);
      const own = {
        suffix: serial.toString(36).padStart(5, "0"),
        uid: uid(name),
        container: digest(name),
        node: nodeName(serial % nodes),
      };
      yield text.replace(/Z(suffix|uid|container|node)Z/g, (_, blank) => own[blank]);
    }
  }
  const ports = [{ containerPort: 9100, hostPort: 9100, protocol: "TCP" }];
  yield* replicas({ app: "exporter", namespace: "team-0", ports }, nodes, true);
  for (let index = 0; serial < pods - pending; index++) {
    const app = `app-${index}`;
    const requests = { cpu: `${300 + 100 * (index % 6)}m`, memory: `${1 + (index % 3)}Gi` };
    const rules = index % 4 === 0 ? spread(app, ZONE, "ScheduleAnyway") : {};
    const count = Math.min(REPLICAS, pods - pending - serial);
    yield* replicas({ app, namespace: `team-${index % 20}`, requests, rules }, count, true);
  }
  for (let index = 0; index < pending; index++) {
    const app = `stuck-${index}`;
    const trouble = TROUBLES[index % TROUBLES.length](app);
    yield* replicas({ app, namespace: `team-${index % 20}`, ...trouble }, 1, false);
  }
}
