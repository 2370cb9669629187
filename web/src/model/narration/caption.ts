import { type Operand, reasonsIn, sentence } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import { pluginTurns } from "../store/plugin-turns.ts";
import type { ViewModel } from "../store/view-model.ts";
import { narrateAttempt, narratePluginTurn } from "./attempts.ts";
import { narrateCycle, narrateTrial } from "./groups.ts";
import { narration } from "./narrate.ts";
import { duration, podName } from "./phrases.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The sentence below the stage, which is also what a screen reader hears. */
export function caption(viewModel: ViewModel): string {
  const {
    now: { lead, records, trial },
    turn,
  } = viewModel;
  const left = toldAtRest(viewModel);
  if (left) return sentence(left);
  if (lead.type === "groupCycle" && trial) return sentence(narrateTrial(lead, trial));
  if (lead.type === "attempt" && turn !== undefined) {
    return sentence(narratePluginTurn(pluginTurns(lead)[turn]));
  }
  const count = records.filter((record) => record !== lead && sameKind(record, lead)).length;
  const told = narration(lead);
  return sentence(count ? reason("Narrate.SameForMore", { sentence: told, count }) : told);
}

/** Where a step's last beat says little of its picture, what the reader is left to see. */
export function toldAtRest({ run, beat, now, scene }: ViewModel): Operand | undefined {
  const { lead, records } = now;
  const isStart = lead.type === "step" && lead.action === "cluster";
  const isBound = lead.type === "binding" && lead.stage === "bound";
  const isAftermath = isBound || lead.type === "enqueue" || lead.type === "object";
  const cycle = run.endsStep(beat) && scene.group?.cycle;
  if (cycle) return narrateCycle(cycle);
  // A control leaves the reader at a step's end, so they never see the attempt that answers it.
  if (!run.endsStep(beat) || !(isStart || (isAftermath && run.scenario.controls))) return undefined;
  if (scene.focus?.attempt) return narrateAttempt(scene.focus.attempt);
  const gated = records.find((record) => record.type === "enqueue" && record.queue === "Gated");
  if (gated) return narration(gated);
  const doomed = scene.view.pods.find(({ evictAt }) => evictAt);
  if (!doomed?.evictAt) return undefined;
  const { key, evictedFor: taint = "" } = doomed;
  const time = duration(doomed.evictAt - run.restingTime(beat));
  return reason("Narrate.EvictedSoon", { pod: podName(key), taint, time });
}

function sameKind(a: TraceRecord, b: TraceRecord): boolean {
  if (a.type === "object" && b.type === "object") {
    return a.verb === b.verb && a.object.kind === b.object.kind;
  }
  if (a.type === "binding" && b.type === "binding") return a.stage === b.stage;
  if (a.type === "preempt" && b.type === "preempt") return a.pod === b.pod;
  return a.type === b.type && (!("queue" in a && "queue" in b) || a.queue === b.queue);
}
