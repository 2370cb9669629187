import type {
  Actor,
  EnqueueRecord,
  ObjectRecord,
  RequeueRecord,
  StepRecord,
  TraceRecord,
} from "../../engine/trace.ts";
import { narrateAttempt, narrateBinding } from "./attempts.ts";
import { capitalised, duration, objectName, podName } from "./phrases.ts";
import { narrateEvent } from "./wake-ups.ts";

/** One sentence of plain text. It holds users' names and notes as they are, so escape it. */
export function narrate(record: TraceRecord): string {
  switch (record.type) {
    case "step":
      return record.note ?? STEPS[record.action];
    case "object":
      return narrateChange(record);
    case "enqueue":
    case "requeue":
      return narrateMove(record);
    case "event":
      return narrateEvent(record);
    case "attempt":
      return narrateAttempt(record);
    case "binding":
      return narrateBinding(record);
    case "preempt":
      return `The scheduler evicts ${podName(record.victim)} from ${record.node} to make room for ${podName(record.pod)}.`;
    case "nominate":
      return record.node
        ? `${podName(record.pod)} is nominated to ${record.node}, where its room is held.`
        : `${podName(record.pod)} is no longer nominated to a node.`;
    case "notice":
      return /[.!?]$/.test(record.message) ? record.message : `${record.message}.`;
  }
}

const STEPS: Record<StepRecord["action"], string> = {
  cluster: "The scheduler starts and sees the cluster.",
  apply: "Objects are applied.",
  patch: "An object is patched.",
  delete: "An object is deleted.",
  drain: "A node is drained.",
  evict: "An eviction is requested.",
  wait: "Time passes.",
  permit: "A waiting pod gets its answer.",
  fault: "A fault is injected.",
};

const CHANGES: Record<ObjectRecord["verb"], { active: string; passive: string }> = {
  created: { active: "creates", passive: "is created" },
  updated: { active: "updates", passive: "is updated" },
  terminating: { active: "starts to delete", passive: "is marked for deletion" },
  deleted: { active: "removes", passive: "is deleted" },
};

function narrateChange({ verb, object, actor, why }: ObjectRecord): string {
  const { active, passive } = CHANGES[verb];
  const name = objectName(object);
  const change = actor === "user" ? `${name} ${passive}` : `${actorName(actor)} ${active} ${name}`;
  const startsWithName = change.startsWith(object.name) && name === object.name;
  return `${startsWithName ? change : capitalised(change)}${why ? `: ${why}` : ""}.`;
}

function actorName(actor: Actor): string {
  return actor === "scheduler" || actor === "kubelet" ? `the ${actor}` : `the ${actor} controller`;
}

function narrateMove(record: EnqueueRecord | RequeueRecord): string {
  const pod = podName(record.pod);
  switch (record.queue) {
    case "Active":
      if (record.type === "requeue") return `${pod} moves from Unschedulable to Active.`;
      return record.event === "BackoffComplete"
        ? `${pod} ends its backoff and moves to Active.`
        : `${pod} joins the Active queue.`;
    case "Backoff": {
      const left = (record.backoffUntil ?? record.time) - record.time;
      return `${pod} moves to Backoff${left > 0 ? `, for up to ${duration(left)}` : ""}.`;
    }
    case "Unschedulable":
      return `${pod} is parked in Unschedulable until an event that could help.`;
    case "Gated": {
      const why = record.message ? `: ${record.message}` : "";
      return `${pod} is held back by ${record.gatedBy ?? "a gate"}${why}.`;
    }
  }
}
