import { reasonsIn, sentence } from "../../base/reason.ts";
import type { AttemptRecord, TraceRecord } from "../../engine/trace.ts";
import { pluginTurns } from "../store/plugin-turns.ts";
import type { ViewModel } from "../store/view-model.ts";
import { narrateAttempt, narratePluginTurn } from "./attempts.ts";
import { narration } from "./narrate.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The sentence below the stage, which is also what a screen reader hears. */
export function caption(viewModel: ViewModel): string {
  const {
    now: { lead, records },
    turn,
  } = viewModel;
  const attempt = attemptThatAnswers(viewModel);
  if (attempt) return sentence(narrateAttempt(attempt));
  if (lead.type === "attempt" && turn !== undefined) {
    return sentence(narratePluginTurn(pluginTurns(lead)[turn]));
  }
  const count = records.filter((record) => record !== lead && sameKind(record, lead)).length;
  const told = narration(lead);
  return sentence(count ? reason("Narrate.SameForMore", { sentence: told, count }) : told);
}

/** A control leaves the reader at the end of a step, who then sees no attempt, only its outcome. */
function attemptThatAnswers({
  run,
  beat,
  now: { lead },
  scene,
}: ViewModel): AttemptRecord | undefined {
  const isOutcome = lead.type === "enqueue" || (lead.type === "binding" && lead.stage === "bound");
  return run.scenario.controls && run.endsStep(beat) && isOutcome
    ? scene.focus?.attempt
    : undefined;
}

function sameKind(a: TraceRecord, b: TraceRecord): boolean {
  if (a.type === "object" && b.type === "object") {
    return a.verb === b.verb && a.object.kind === b.object.kind;
  }
  return a.type === b.type && (!("queue" in a && "queue" in b) || a.queue === b.queue);
}
