import { reasonsIn } from "../../base/reason.ts";
import type { Triage } from "../../engine/diagnosis.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** In the order in which pods are told. */
export const TRIAGE = {
  unschedulable: { label: reason("Triage.Unschedulable"), tone: "bad" },
  unjudged: { label: reason("Triage.Unjudged"), tone: "notable" },
  provisioning: { label: reason("Triage.Provisioning"), tone: "bad" },
  gated: { label: reason("Triage.Gated"), tone: "notable" },
  "other-scheduler": { label: reason("Triage.OtherScheduler"), tone: "notable" },
  nominated: { label: reason("Triage.Nominated"), tone: "notable" },
  fits: { label: reason("Triage.Fits"), tone: "good" },
  terminating: { label: reason("Triage.Terminating"), tone: "faint" },
} as const satisfies Record<Triage, object>;
