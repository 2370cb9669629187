import type { Triage } from "../engine/diagnosis.ts";

/** In the order in which the page lists them. `tone` is a class. */
export const TRIAGE: Record<Triage, { label: string; tone: string }> = {
  unschedulable: { label: "Unschedulable", tone: "bad" },
  unjudged: { label: "Cannot be judged", tone: "warn" },
  gated: { label: "Gated", tone: "warn" },
  "other-scheduler": { label: "Another scheduler's", tone: "muted" },
  nominated: { label: "Nominated", tone: "accent" },
  fits: { label: "Would fit now", tone: "good" },
  terminating: { label: "Being deleted", tone: "muted" },
};
