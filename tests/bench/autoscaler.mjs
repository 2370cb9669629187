// Times a simulated day on about 200 autoscaled nodes. Needs `npm run build`.
import assert from "node:assert/strict";
import { runScenario } from "schedscope";

const [WORKLOADS, STEPS] = [20, 288];
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function workload(kind, name, cpu, more) {
  const labels = { app: name };
  const containers = [{ name, image: name, resources: { requests: { cpu, memory: "512Mi" } } }];
  const template = { metadata: { labels }, spec: { containers } };
  const spec = { selector: { matchLabels: labels }, template, ...more };
  return { apiVersion: "apps/v1", kind, metadata: { name }, spec };
}

/** From 20 replicas to 100 and back, three times a day. */
const replicasAt = (step) => Math.round(60 - 40 * Math.cos((6 * Math.PI * step) / STEPS));

const scenario = {
  kubernetes: "1.36",
  cluster: [
    {
      apiVersion: "schedscope/v1",
      kind: "NodeGroup",
      metadata: { name: "general" },
      spec: { size: 60, min: 3, max: 300, zones: ["a", "b", "c"], shape: "m5.xlarge" },
    },
    workload("DaemonSet", "agent", "100m"),
    ...times(WORKLOADS, (index) =>
      workload("Deployment", `app-${index}`, `${200 + index * 20}m`, { replicas: replicasAt(0) }),
    ),
  ],
  // One workload changes every five minutes.
  steps: times(STEPS, (step) => ({
    patch: {
      kind: "Deployment",
      name: `app-${step % WORKLOADS}`,
      merge: { spec: { replicas: replicasAt(step) } },
    },
    wait: "5m",
  })),
};

const cpu = process.cpuUsage();
const { summary } = await runScenario(scenario, { trace: false });
const { user, system } = process.cpuUsage(cpu);
assert.ok(summary.mostNodes > 150);
const seconds = ((user + system) / 1e6).toFixed(1);
console.log(`A day on up to ${summary.mostNodes} nodes: ${seconds} s of CPU`);
