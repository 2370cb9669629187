// Times a drain and a count of copies on a dump of 5,000 nodes and 50,000 pods. Needs `npm run build`.
import "../support/typescript.mjs";
import assert from "node:assert/strict";
import { budget, node, object, ownedBy, pod, ZONE } from "../diagnosis/clusters.mjs";

// These are TypeScript, so they must wait for its loader.
const { readKeptFields } = await import("../../web/src/input/read-any-size.ts");
const { newEngine } = await import("../support/engines.mjs");

const [NODES, WORKLOADS, REPLICAS] = [5000, 2000, 25];
const READY = { conditions: [{ type: "Ready", status: "True" }] };
const times = (length, make) => Array.from({ length }, (_, index) => make(index)).flat();

function workload(index) {
  const name = `app-${index}`;
  const labels = { app: name };
  const template = { metadata: { labels }, spec: pod(name).spec };
  const spec = { replicas: REPLICAS, selector: { matchLabels: labels }, template };
  return [
    object("apps/v1", "ReplicaSet", name, { spec }, { namespace: "shop", uid: name }),
    index % 10 === 0 ? [budget(name, labels, REPLICAS - 1)] : [],
    times(REPLICAS, (replica) =>
      pod(`${name}-${replica}`, {
        nodeName: `node-${(index * REPLICAS + replica) % NODES}`,
        metadata: ownedBy("ReplicaSet", name, labels),
        status: READY,
      }),
    ),
  ].flat();
}

const items = [
  ...times(NODES, (index) =>
    node(`node-${index}`, { labels: { [ZONE]: `zone-${index % 3}` }, more: { pods: "110" } }),
  ),
  ...times(WORKLOADS, workload),
];
const content = JSON.stringify({ apiVersion: "v1", kind: "List", items });
const engine = newEngine();

async function timed(what, work) {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const answer = await work();
  const { user, system } = process.cpuUsage(cpu);
  const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
  console.log(
    `${what}: ${seconds(performance.now() - started)}, ${seconds((user + system) / 1000)} of CPU`,
  );
  return answer;
}

await timed("loading", async () => {
  const { scenario } = await readKeptFields([{ content }]);
  await engine.request("openCase", { case: "input", scenario });
});
const { moved } = await timed("a drain of one node, with the controllers' first pass", () =>
  engine.request("drain", { case: "input", nodes: ["node-0"] }),
);
assert.equal(moved.length, 10);
const { copies } = await timed("1,000 copies", () =>
  engine.request("capacity", { case: "input", pod: "shop/app-0-0" }),
);
assert.equal(copies, 1000);
