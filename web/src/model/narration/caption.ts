import { reasonsIn, sentence } from "../../base/reason.ts";
import type { TraceRecord } from "../../engine/trace.ts";
import { pluginTurns } from "../store/plugin-turns.ts";
import type { ViewModel } from "../store/view-model.ts";
import { narratePluginTurn } from "./attempts.ts";
import { narration } from "./narrate.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The sentence below the stage, which is also what a screen reader hears. */
export function caption({ now: { lead, records }, turn }: ViewModel): string {
  if (lead.type === "attempt" && turn !== undefined) {
    return sentence(narratePluginTurn(pluginTurns(lead)[turn]));
  }
  const count = records.filter((record) => record !== lead && sameKind(record, lead)).length;
  const told = narration(lead);
  return sentence(count ? reason("Narrate.SameForMore", { sentence: told, count }) : told);
}

function sameKind(a: TraceRecord, b: TraceRecord): boolean {
  if (a.type === "object" && b.type === "object") {
    return a.verb === b.verb && a.object.kind === b.object.kind;
  }
  return a.type === b.type && (!("queue" in a && "queue" in b) || a.queue === b.queue);
}
