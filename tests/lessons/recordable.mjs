// Turns the course into scenarios that the real scheduler can play. Run this file to write them to
// a folder, and record them into tests/recordings/lessons as docs/fidelity.md describes.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { targetOf } from "../../web/src/model/kubectl/json.ts";
import { storyOf } from "../../web/src/model/lessons/lesson.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { COURSE, runnerOf } from "./course.mjs";

/** By lesson and part: what turns on something that a recording cannot hold. */
const UNRECORDABLE = [
  /^(fragments|bin-packing)-2$/, // A replay with another profile.
  /^volumes-2$/, // The provisioner.
  /^sleep-[12]$/, // The flush; field/repelling-pod-deleted-but-no-retry.json has the missed event.
  /^hints-3$/, // An event in mid-attempt.
  /^backoff-/,
  /^plugin-/,
  /^gangs-2$/, // A gang that is retried without end, which two real runs tell differently.
  /^extension-points-[23]$/, // Plugins of the lesson's own.
  /^(autoscaling|scale-down)-/, // The autoscaler.
  /^(quotas-3|drain-[13])$/, // The API server's refusals, which tests/controllers has.
];

/** In an order in which an API server takes them. */
const KINDS =
  "PriorityClass RuntimeClass StorageClass PersistentVolume PersistentVolumeClaim PodDisruptionBudget PodGroup ReplicaSet Node Pod";

/** Each question's story and each task's solution, with its pods as the lesson leaves them. */
export async function* recordables() {
  for (const { file } of COURSE) {
    const runner = runnerOf(file);
    for (const [index, { start, predict, fix }] of file.exercises.entries()) {
      const name = `${file.lesson.name}-${index + 1}`;
      if (UNRECORDABLE.some((pattern) => pattern.test(name))) continue;
      const story = predict
        ? storyOf(start, predict)
        : (await Task.prepare(runner, start, fix)).scenarioOf(fix.solution);
      const played = await runner.play(story, (run) => withoutControllers(run, start.steps.length));
      yield { name, ...played };
    }
  }
}

/** The cluster after step `given`, and a step for each later change that is not the scheduler's. */
async function withoutControllers(run, given) {
  const first = run.frameOf(run.endOfStep(given));
  const placed = new Set();
  const stateAt = async (frame) => {
    const stored = (await run.query("objects", frame, {})).filter((one) => !isLeaving(one));
    const objects = KINDS.split(" ").flatMap((kind) => stored.filter((one) => one.kind === kind));
    for (const { kind, metadata, spec } of objects)
      if (kind === "Pod" && !spec.nodeName) placed.add(metadata.uid);
    return new Map(
      objects.map((one) => [one.metadata.uid, asWritten(one, placed.has(one.metadata.uid))]),
    );
  };
  let before = await stateAt(first);
  const initial = [...before];
  const cluster = initial.filter(([uid]) => !placed.has(uid)).map(([, object]) => object);
  const steps = initial.filter(([uid]) => placed.has(uid)).map(([, apply]) => ({ apply }));
  for (let frame = first + 1; frame < run.frameCount; frame++) {
    const after = await stateAt(frame);
    steps.push(...changes(before, after));
    before = after;
  }
  const { kubernetes, featureGates, scheduler } = run.scenario;
  const left = [...before.values()].map(({ metadata }) => metadata.name);
  const pods = (await run.view(run.frameCount - 1)).pods.filter(({ name }) => left.includes(name));
  const lane =
    featureGates?.SchedulerQueueingHints === false ? `${kubernetes}-no-hints` : kubernetes;
  const gates = lane === kubernetes && featureGates && { kubernetes, featureGates };
  // With one worker, a real scheduler breaks ties as the lesson does.
  const serial = { ...scheduler, parallelism: 1 };
  return { lane, scenario: { ...gates, scheduler: serial, cluster, steps }, pods };
}

function changes(before, after) {
  const gone = [...before].filter(([uid]) => !after.has(uid));
  const steps = gone.map(([, object]) => ({ delete: targetOf(object) }));
  for (const [uid, object] of after) {
    const merge = before.has(uid) ? difference(before.get(uid), object) : {};
    delete merge.status;
    if (!before.has(uid)) steps.push({ apply: object });
    else if (!isDeepStrictEqual(merge, {})) steps.push({ patch: { ...targetOf(object), merge } });
  }
  return steps;
}

const isMap = (value) => value?.constructor === Object;

/** The JSON merge patch that turns one object into another. */
function difference(before, after) {
  const patch = {};
  for (const key of Object.keys({ ...before, ...after })) {
    const [old, now] = [before[key], after[key]];
    if (isDeepStrictEqual(old, now)) continue;
    patch[key] = isMap(old) && isMap(now) ? difference(old, now) : (now ?? null);
  }
  return patch;
}

/** Steps cannot make a pod terminate. Only a victim's lingering is any lesson's point. */
function isLeaving({ metadata, status }) {
  const isVictim = status?.conditions?.some(({ reason }) => reason === "PreemptionByScheduler");
  return metadata.deletionTimestamp && !isVictim;
}

function asWritten({ metadata, status, ...object }, isPlacedByScheduler) {
  const { name, namespace, labels, annotations } = metadata;
  const written = structuredClone({
    ...object,
    metadata: { name, namespace, labels, annotations },
  });
  if (object.kind === "PersistentVolume") delete written.spec.claimRef?.uid;
  if (object.kind === "Node") return { ...written, status: { allocatable: status.allocatable } };
  // The scheduler spreads a ReplicaSet's pods by default, and reads only its selector.
  if (object.kind === "ReplicaSet") return { ...written, spec: { ...written.spec, replicas: 0 } };
  if (object.kind !== "Pod") return { ...written, status };
  written.metadata.ownerReferences = metadata.ownerReferences;
  // The API server has added an expression for each of these keys, and would refuse to again.
  for (const { matchLabelKeys, labelSelector } of written.spec.topologySpreadConstraints ?? []) {
    if (matchLabelKeys) delete labelSelector.matchExpressions;
  }
  if (isPlacedByScheduler) delete written.spec.nodeName;
  return written;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for await (const { name, lane, scenario } of recordables()) {
    mkdirSync(join(process.argv[2], lane), { recursive: true });
    writeFileSync(join(process.argv[2], lane, `${name}.json`), JSON.stringify(scenario));
  }
}
