import { job, nodes, pod, priority, set } from "../builders.mjs";

export default {
  "job-completions": {
    watch: ["range"],
    quiet: 3500,
    cluster: [...nodes(2), job("work", { parallelism: 3, completions: 5 }, { time: "1s" })],
    steps: [],
  },
  "job-fails": {
    clusterWait: "20s",
    cluster: [...nodes(4), job("work", { backoffLimit: 1 }, { time: "1s", fails: true })],
    steps: [],
  },
  "job-suspend-and-shrink": {
    quiet: 3500,
    cluster: [
      ...nodes(8),
      job("work", { parallelism: 4, completions: 6, completionMode: "Indexed", suspend: true }),
    ],
    steps: [
      set("Job", "work", { suspend: false }),
      set("Job", "work", { suspend: true }),
      set("Job", "work", { suspend: false, parallelism: 2 }),
    ],
  },
  "job-preempted": {
    cluster: [
      priority("high", 10),
      ...nodes(2),
      job("work", { parallelism: 2, completions: 2, backoffLimit: 1 }),
    ],
    steps: [
      { apply: pod("vip", { priorityClassName: "high" }), wait: "15s" },
      { apply: pod("vip2", { priorityClassName: "high" }), wait: "7s" },
    ],
  },
  "job-deadline": {
    clusterWait: "10s",
    cluster: [
      ...nodes(1),
      job("work", { parallelism: 2, completions: 2, activeDeadlineSeconds: 4 }),
    ],
    steps: [],
  },
  "job-work-queue-and-ttl": {
    clusterWait: "12s",
    cluster: [
      ...nodes(2),
      job("work", { parallelism: 3 }, { time: "1s" }),
      job("brief", { ttlSecondsAfterFinished: 2 }, { time: "1s", cpu: "0" }),
    ],
    steps: [],
  },
  "job-two-evicted": {
    cluster: [...nodes(2), job("work", { parallelism: 2, completions: 2 })],
    steps: [{ drain: { node: "a" }, wait: "14s" }, { wait: "12s" }],
  },
  "job-fails-once-pods-stop": {
    clusterWait: "6s",
    cluster: [
      ...nodes(2),
      job("work", { activeDeadlineSeconds: 3 }, { terminationGracePeriodSeconds: 7 }),
    ],
    steps: [{ wait: "9s" }],
  },
  "job-indexed-shrinks": {
    quiet: 3500,
    cluster: [
      ...nodes(8),
      job("work", { parallelism: 4, completions: 4, completionMode: "Indexed" }),
    ],
    steps: [
      set("Job", "work", { parallelism: 2, completions: 2 }),
      set("Job", "work", { parallelism: 3, completions: 3 }),
    ],
  },
  "job-replaces-only-failed": {
    cluster: [
      ...nodes(2),
      job("work", { podReplacementPolicy: "Failed" }, { terminationGracePeriodSeconds: 6 }),
    ],
    steps: [{ drain: { node: "a" }, wait: "4s" }, { wait: "8s" }, { wait: "9s" }],
  },
  "job-parallelism-zero": {
    quiet: 3500,
    cluster: [...nodes(2), job("work", { parallelism: 3, completions: 3, backoffLimit: 0 })],
    steps: [
      set("Job", "work", { parallelism: 2 }),
      set("Job", "work", { parallelism: 0 }),
      set("Job", "work", { parallelism: 1 }),
    ],
  },
};
