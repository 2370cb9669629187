// Small clusters, and a played scenario that can be asked about any of its frames.
import { newEngine } from "../support/engines.mjs";

export const HOST = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";

export const object = (apiVersion, kind, name, rest) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});

export const node = (name, labels = {}, spec = {}, status = {}) => ({
  ...object("v1", "Node", name, { spec }),
  metadata: { name, labels: { [HOST]: name, ...labels } },
  status: { allocatable: { cpu: 4, memory: "8Gi", pods: 10 }, ...status },
});

export const container = (name, requests = {}, rest = {}) => ({
  name,
  image: "app:1",
  resources: { requests },
  ...rest,
});

export const pod = (name, spec = {}, labels = {}) => ({
  ...object("v1", "Pod", name, { spec: { containers: [container("main")], ...spec } }),
  metadata: { name, labels },
});

export const keys = (...names) => names.map((name) => `default/${name}`);

/** A scheduler with one profile. */
export const schedulerWith = (profile) => ({
  apiVersion: "kubescheduler.config.k8s.io/v1",
  kind: "KubeSchedulerConfiguration",
  profiles: [{ schedulerName: "default-scheduler", ...profile }],
});

export async function play(fields, engine = newEngine({ allowCode: true })) {
  const run = "asked";
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", ...fields };
  await engine.request("load", { run, scenario });
  const { frames } = await engine.request("advance", { run, frames: 10_000 });
  const ask = (op, frame, takes) => engine.request(op, { run, frame, ...takes });
  const attempts = frames.flatMap(({ records }, frame) =>
    records.filter(({ type }) => type === "attempt").map((attempt) => ({ ...attempt, frame })),
  );
  const last = frames.length - 1;
  return {
    frames,
    attempts,
    ask,
    atEnd: (name) => ask("evidence", last, { pod: `default/${name}` }),
    beforeFirstAttempt(name) {
      const { frame, pod } = attempts.find(({ pod }) => pod === `default/${name}`);
      return ask("evidence", frame, { pod, beforeAttempt: true });
    },
    viewAfterStep: (step) =>
      ask(
        "view",
        frames.findLastIndex((frame) => frame.step === step),
      ),
  };
}
