// Pods per second on each workload. Options: --nodes N, --pods N, --gpu-trace FOLDER, --real.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { placed, timeSteps, whole } from "./timing.mjs";
import { gpuTrace, WORKLOADS } from "./workloads.mjs";

const { values } = parseArgs({
  options: {
    nodes: { type: "string", default: "5000" },
    pods: { type: "string", default: "5000" },
    "gpu-trace": { type: "string" },
    real: { type: "boolean" },
  },
});

for (const [name, make] of Object.entries(WORKLOADS)) {
  const workload = make(Number(values.nodes), Number(values.pods));
  assert.equal(await measure(name, workload), workload.pods.length, "not every pod was placed");
}
if (values["gpu-trace"]) await measure("gpu-trace", gpuTrace(values["gpu-trace"]));

async function measure(name, { nodes, pods }) {
  const real = values.real && (await (await import("./real.mjs")).realRate({ nodes, pods }));
  const { seconds, report } = await timeSteps(nodes, [{ apply: pods }]);
  assert.ok(seconds > 0, `${name}: the pods took less time than the noise; give more --pods`);
  const rate = pods.length / seconds;
  console.log(
    `${name}: ${whole(placed(report))} of ${whole(pods.length)} pods placed on`,
    `${whole(nodes.length)} nodes, ${whole(rate)} pods/s` +
      (real ? `; kube-scheduler ${whole(real)} pods/s; ${whole(rate / real)} times` : ""),
  );
  return placed(report);
}
