// Kubernetes' largest supported cluster, with topology spread, beside a tenth of its pods.
import assert from "node:assert/strict";
import { placed, timeSteps, whole } from "./timing.mjs";
import { WORKLOADS } from "./workloads.mjs";

// The library keeps its engine to itself, so its memory is caught on the way.
let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...parts) => {
  const instance = await instantiate(...parts);
  memory = Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory);
  return instance;
};

let firstRate;
for (const count of [15_000, 150_000]) {
  const { nodes, pods } = WORKLOADS.spread(5000, count);
  const { seconds, report } = await timeSteps(nodes, [{ apply: pods }], {
    runs: firstRate ? 1 : 3,
  });
  assert.equal(placed(report), count);
  const rate = count / seconds;
  firstRate ??= rate;
  console.log(
    `${whole(count)} pods on 5,000 nodes: ${seconds.toFixed(1)} s, ${whole(rate)} pods/s`,
    `(${(rate / firstRate).toFixed(2)} of the first); engine ${whole(memory.buffer.byteLength / 1e6)} MB,`,
    `process at most ${whole(process.resourceUsage().maxRSS / 1e3)} MB`,
  );
}
