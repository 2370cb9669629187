import type { Triage } from "../../engine/diagnosis.ts";

/** In the order in which pods are told. */
export const TRIAGE = {
  unschedulable: { label: "unschedulable", tone: "bad" },
  unjudged: { label: "cannot be judged", tone: "notable" },
  provisioning: { label: "waiting for a volume", tone: "bad" },
  gated: { label: "gated", tone: "notable" },
  "other-scheduler": { label: "for another scheduler", tone: "notable" },
  nominated: { label: "nominated", tone: "notable" },
  fits: { label: "would fit now", tone: "good" },
  terminating: { label: "being deleted", tone: "faint" },
} as const satisfies Record<Triage, object>;
