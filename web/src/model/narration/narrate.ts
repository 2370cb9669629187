import { type Catalogue, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type {
  Actor,
  EnqueueRecord,
  NominateRecord,
  ObjectRecord,
  RefusalRecord,
  RequeueRecord,
  StepRecord,
  TraceRecord,
} from "../../engine/trace.ts";
import { narrateAttempt, narrateBinding } from "./attempts.ts";
import { narrateCycle } from "./groups.ts";
import { because, duration, objectName, podName } from "./phrases.ts";
import { narrateEvent } from "./wake-ups.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** One sentence of plain text. It holds users' names and notes as they are, so escape it. */
export function narrate(record: TraceRecord, catalogue?: Catalogue): string {
  return sentence(narration(record), catalogue);
}

/** The same, as data. */
export function narration(record: TraceRecord): Reason | string {
  switch (record.type) {
    case "step":
      return record.note ?? reason(STEPS[record.action]);
    case "object":
      return narrateChange(record);
    case "refusal":
      return narrateRefusal(record);
    case "enqueue":
    case "requeue":
      return narrateQueueing(record);
    case "event":
      return narrateEvent(record);
    case "attempt":
      return narrateAttempt(record);
    case "groupCycle":
      return narrateCycle(record);
    case "binding":
      return narrateBinding(record);
    case "preempt":
      return reason("NarratePreemption.Evicts", {
        victim: podName(record.victim),
        node: record.node,
        pod: record.group
          ? reason("Name.Group", { name: podName(record.group) })
          : podName(record.pod),
      });
    case "nominate":
      return narrateNomination(record);
    case "nodeGroup":
      return record.message;
    case "notice":
      return endsSentence(record.message) ? record.message : because(record.message);
  }
}

function narrateNomination({ pod, node, forExpectation }: NominateRecord): Reason {
  if (!node) return reason("NarratePreemption.NoLongerNominated", { pod: podName(pod) });
  const code = forExpectation ? "NarrateBinding.Announced" : "NarratePreemption.Nominated";
  return reason(code, { pod: podName(pod), node });
}

const endsSentence = (text: string): boolean => /\p{Sentence_Terminal}$/u.test(text);

const STEPS: Record<StepRecord["action"], string> = {
  cluster: "NarrateStep.Cluster",
  apply: "NarrateStep.Apply",
  patch: "NarrateStep.Patch",
  delete: "NarrateStep.Delete",
  drain: "NarrateStep.Drain",
  evict: "NarrateStep.Evict",
  wait: "NarrateStep.Wait",
  permit: "NarrateStep.Permit",
  fault: "NarrateStep.Fault",
  loseZone: "NarrateStep.LoseZone",
  restoreZone: "NarrateStep.RestoreZone",
  upgradeGroup: "NarrateStep.UpgradeGroup",
};

const CHANGES: Record<ObjectRecord["verb"], { byActor: string; byUser: string }> = {
  created: { byActor: "NarrateChange.Creates", byUser: "NarrateChange.IsCreated" },
  updated: { byActor: "NarrateChange.Updates", byUser: "NarrateChange.IsUpdated" },
  terminating: {
    byActor: "NarrateChange.StartsToDelete",
    byUser: "NarrateChange.IsMarkedForDeletion",
  },
  deleted: { byActor: "NarrateChange.Removes", byUser: "NarrateChange.IsDeleted" },
};

function narrateChange({ verb, object, actor, why }: ObjectRecord): Reason {
  const { byActor, byUser } = CHANGES[verb];
  if (actor === "user") return because(reason(byUser, { object: objectName(object, true) }), why);
  return because(reason(byActor, { actor: actorName(actor), object: objectName(object) }), why);
}

const REFUSALS: Record<RefusalRecord["verb"], string> = {
  create: "NarrateRefusal.Create",
  update: "NarrateRefusal.Update",
  evict: "NarrateRefusal.Evict",
};

function narrateRefusal({ verb, object, actor, field, message }: RefusalRecord): Reason {
  const refusal = reason(actor === "user" ? REFUSALS[verb] : "NarrateRefusal.CreateForActor", {
    object: objectName(object),
    actor: actorName(actor),
    why: field ? reason("About.Field", { path: field, what: message }) : message,
  });
  return endsSentence(message) ? refusal : because(refusal);
}

function actorName(name: Actor): Reason {
  if (name === "scheduler") return reason("Name.Scheduler");
  if (name === "cloud") return reason("Name.Cloud");
  if (name === "autoscaler") return reason("Name.Autoscaler");
  return name === "kubelet" ? reason("Name.Kubelet") : reason("Name.Controller", { name });
}

function narrateQueueing(record: EnqueueRecord | RequeueRecord): Reason {
  const pod = podName(record.pod);
  switch (record.queue) {
    case "Active":
      if (record.type === "requeue") return reason("NarrateQueue.Requeued", { pod });
      return record.event === "BackoffComplete"
        ? reason("NarrateQueue.BackoffComplete", { pod })
        : reason("NarrateQueue.Active", { pod });
    case "Backoff": {
      const left = (record.backoffUntil ?? record.time) - record.time;
      return left > 0
        ? reason("NarrateQueue.BackoffFor", { pod, duration: duration(left) })
        : reason("NarrateQueue.Backoff", { pod });
    }
    case "Unschedulable":
      return reason("NarrateQueue.Unschedulable", { pod });
    case "Gated": {
      const held = record.gatedBy
        ? reason("NarrateQueue.GatedBy", { pod, plugin: record.gatedBy })
        : reason("NarrateQueue.Gated", { pod });
      return because(held, record.message);
    }
  }
}
