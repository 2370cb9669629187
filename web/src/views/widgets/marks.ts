import { css } from "lit";
import type { TraceRecord } from "../../engine/trace.ts";
import type { Beat } from "../../model/store/beats.ts";

/** The signs on the timeline and in the logs, with the most telling first. */
export const MARKS = ["step", "grew", "shrank", "woke", "failed", "placed", "slept"] as const;

export type Mark = (typeof MARKS)[number];

const OF_AUTOSCALER: Record<string, Mark | undefined> = { scaleUp: "grew", scaleDown: "shrank" };

/** A step has its mark even where its beat is about what it causes. */
export function markOfBeat({ records, lead }: Beat): Mark | undefined {
  return markOf(records.find(({ type }) => type === "step") ?? lead);
}

export function markOf(record: TraceRecord): Mark | undefined {
  if (record.type === "step") return "step";
  if (record.type === "refusal" && record.actor === "user") return "step";
  if (record.type === "nodeGroup") return OF_AUTOSCALER[record.action];
  if (record.type === "attempt") return record.chosen ? "placed" : "failed";
  if (record.type === "groupCycle") return record.outcome === "scheduled" ? "placed" : "failed";
  if (record.type === "event") return record.answers.some(({ woken }) => woken) ? "woke" : "slept";
  return undefined;
}

export const markStyles = css`
  .mark {
    display: inline-block;
    width: 0.62em;
    height: 0.62em;
    flex: none;
    forced-color-adjust: none;
  }
  .mark.step {
    background: linear-gradient(var(--ink) 0 0) center / 2px 100% no-repeat;
    scale: 1 1.5;
  }
  .mark.woke,
  .mark.slept {
    border: 1.5px solid var(--accent);
    rotate: 45deg;
  }
  .mark.woke {
    background: var(--accent);
  }
  .mark.grew,
  .mark.shrank {
    background: var(--warn);
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
    scale: 1.4;
  }
  .mark.shrank {
    rotate: 180deg;
  }
  .mark.placed {
    border-radius: 50%;
    background: var(--good);
  }
  .mark.failed {
    background:
      linear-gradient(var(--bad) 0 0) center / 2px 100% no-repeat,
      linear-gradient(var(--bad) 0 0) center / 100% 2px no-repeat;
    rotate: 45deg;
    scale: 1.25;
  }
`;
