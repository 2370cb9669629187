import { type Operand, reasonsIn, sentence } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import { pluginTurns } from "../store/plugin-turns.ts";
import type { ViewModel } from "../store/view-model.ts";
import { narrateAttempt, narratePluginTurn } from "./attempts.ts";
import { narration } from "./narrate.ts";
import { duration, podName } from "./phrases.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The sentence below the stage, which is also what a screen reader hears. */
export function caption(viewModel: ViewModel): string {
  const {
    now: { lead, records },
    turn,
  } = viewModel;
  const left = toldAtRest(viewModel);
  if (left) return sentence(left);
  if (lead.type === "attempt" && turn !== undefined) {
    return sentence(narratePluginTurn(pluginTurns(lead)[turn]));
  }
  const count = records.filter((record) => record !== lead && sameKind(record, lead)).length;
  const told = narration(lead);
  return sentence(count ? reason("Narrate.SameForMore", { sentence: told, count }) : told);
}

/** Where a step's last beat says little of its picture, what the reader is left to see. */
export function toldAtRest({
  run,
  beat,
  now: { lead, records },
  scene,
}: ViewModel): Operand | undefined {
  if (!run.endsStep(beat)) return undefined;
  if (lead.type === "step" && lead.action === "cluster") {
    const gated = records.find((record) => record.type === "enqueue" && record.queue === "Gated");
    if (gated) return narration(gated);
    const {
      key = "",
      evictAt,
      evictedFor: taint = "",
    } = scene.view.pods.find((pod) => pod.evictAt) ?? {};
    if (!evictAt) return undefined;
    const time = duration(evictAt - run.restingTime(beat));
    return reason("Narrate.EvictedSoon", { pod: podName(key), taint, time });
  }
  // A control leaves the reader here, so they never see the attempt that answers it.
  const isBound = lead.type === "binding" && lead.stage === "bound";
  const isOutcome = isBound || lead.type === "enqueue" || lead.type === "object";
  const attempt = scene.focus?.attempt;
  return run.scenario.controls && isOutcome && attempt ? narrateAttempt(attempt) : undefined;
}

function sameKind(a: TraceRecord, b: TraceRecord): boolean {
  if (a.type === "object" && b.type === "object") {
    return a.verb === b.verb && a.object.kind === b.object.kind;
  }
  return a.type === b.type && (!("queue" in a && "queue" in b) || a.queue === b.queue);
}
