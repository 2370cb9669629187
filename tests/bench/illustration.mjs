// Times the picture of a Pending pod in a dump of 5,000 nodes and 150,000 pods, and gives the size
// of the engine's reply. Needs `npm run build`.
import "../support/typescript.mjs";
import { node, ownedBy, pod, taint, ZONE } from "../diagnosis/clusters.mjs";

// These are TypeScript, so they must wait for its loader.
const { readKeptFields } = await import("../../web/src/input/read-any-size.ts");
const { newEngine } = await import("../support/engines.mjs");

const [NODES, PODS] = [5000, 150_000];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const metadata = ownedBy("ReplicaSet", "app", { app: "app" });
const term = { labelSelector: { matchLabels: metadata.labels }, topologyKey: ZONE };
const required = { requiredDuringSchedulingIgnoredDuringExecution: [term] };

const items = [
  ...times(NODES, (index) =>
    node(`node-${index}`, {
      cpu: "4",
      labels: { [ZONE]: `zone-${index % 3}` },
      taints: index % 50 ? [] : [taint("gpu")],
      more: { pods: "110" },
    }),
  ),
  ...times(PODS, (index) => pod(`app-${index}`, { nodeName: `node-${index % NODES}`, metadata })),
  pod("too-large", { cpu: "3", metadata }),
  pod("repelled", { affinity: { podAntiAffinity: required } }),
];
const content = JSON.stringify({ apiVersion: "v1", kind: "List", items });
const engine = newEngine();
const { scenario } = await readKeptFields([{ content }]);
const { waiting } = await engine.request("openCase", { case: "input", scenario });

const rows = [];
for (const key of waiting) {
  const before = process.cpuUsage();
  const reply = await engine.request("illustrate", { case: "input", pod: key });
  const { user, system } = process.cpuUsage(before);
  rows.push({
    pod: key,
    "CPU ms": Math.round((user + system) / 1000),
    "nodes sent": reply.nodes.length,
    kB: Math.round(JSON.stringify(reply).length / 1000),
  });
}
console.table(rows);
