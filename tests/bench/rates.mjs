// Pods per second on each workload.
// Options: --nodes N, --pods N, --gpu-trace FOLDER, --kubernetes RELEASE, --real, --against CHECKOUT,
// --against-kubernetes RELEASE, --rounds N. Names of workloads choose among them.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { timeAgainst } from "./against.mjs";
import { placed, play, timeSteps, whole } from "./timing.mjs";
import { gpuTrace, WORKLOADS } from "./workloads.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    nodes: { type: "string", default: "5000" },
    pods: { type: "string", default: "5000" },
    "gpu-trace": { type: "string" },
    kubernetes: { type: "string" },
    against: { type: "string" },
    "against-kubernetes": { type: "string" },
    rounds: { type: "string", default: "41" },
    real: { type: "boolean" },
  },
});

const { kubernetes } = values;
const other = { checkout: values.against, kubernetes: values["against-kubernetes"] };
assert.ok(!(values.real && kubernetes), "--real runs kube-scheduler 1.34; leave out --kubernetes");

const workloads = { ...WORKLOADS };
if (values["gpu-trace"]) workloads["gpu-trace"] = () => gpuTrace(values["gpu-trace"]);
for (const name of positionals.length > 0 ? positionals : Object.keys(workloads)) {
  assert.ok(name in workloads, `${name} is not one of ${Object.keys(workloads).join(", ")}`);
  const workload = workloads[name](Number(values.nodes), Number(values.pods));
  const report = await (other.checkout || other.kubernetes ? compare : measure)(name, workload);
  // The production trace has more pods than fit.
  if (name in WORKLOADS) assert.equal(placed(report), workload.pods.length, "pods were not placed");
}

async function compare(name, workload) {
  const { ours, theirs, ratio } = await timeAgainst(
    other,
    { ...workload, kubernetes },
    Number(values.rounds),
  );
  assert.ok(
    ours > 0 && theirs > 0,
    `${name}: the pods took less time than the noise; give more --pods`,
  );
  console.log(
    `${name}: ${whole(ours)} ms of CPU time against ${whole(theirs)} ms;`,
    `${ratio.median.toFixed(2)} times as long (${ratio.low.toFixed(2)} to ${ratio.high.toFixed(2)})`,
  );
  return (await play(workload.nodes, [{ apply: workload.pods }], { runs: 1, kubernetes })).report;
}

async function measure(name, { nodes, pods }) {
  const real = values.real && (await (await import("./real.mjs")).realRate({ nodes, pods }));
  const { seconds, report } = await timeSteps(nodes, [{ apply: pods }], { kubernetes });
  assert.ok(seconds > 0, `${name}: the pods took less time than the noise; give more --pods`);
  const rate = pods.length / seconds;
  console.log(
    `${name}: ${whole(placed(report))} of ${whole(pods.length)} pods placed on`,
    `${whole(nodes.length)} nodes, ${whole(rate)} pods/s` +
      (real ? `; kube-scheduler ${whole(real)} pods/s; ${whole(rate / real)} times` : ""),
  );
  return report;
}
