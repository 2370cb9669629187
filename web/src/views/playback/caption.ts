import type { TraceRecord } from "../../engine/trace.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { count, list } from "../../model/narration/phrases.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { pluginTurns, type PluginTurn } from "../../model/store/plugin-turns.ts";

/** The sentence for a moment, which is also what a screen reader hears. */
export function caption({ now: { lead, records }, turn }: ViewModel): string {
  if (lead.type === "attempt" && turn !== undefined) return turnSentence(pluginTurns(lead)[turn]);
  const alike = records.filter((record) => record !== lead && sameKind(record, lead)).length;
  return alike ? `${narrate(lead)} The same for ${alike} more.` : narrate(lead);
}

function sameKind(a: TraceRecord, b: TraceRecord): boolean {
  if (a.type === "object" && b.type === "object") {
    return a.verb === b.verb && a.object.kind === b.object.kind;
  }
  return a.type === b.type && (!("queue" in a && "queue" in b) || a.queue === b.queue);
}

function turnSentence(turn: PluginTurn): string {
  if (turn.point === "score") return `${turn.plugin} scores the nodes that passed.`;
  const { plugin, saw, rejected } = turn;
  if (rejected.length === 0) return `${plugin} passes ${count(saw, "node")}.`;
  const { detail, reasons = [] } = rejected[0].rejection ?? {};
  const why = rejected.length === 1 ? `: ${detail ?? reasons.join(", ")}` : "";
  return `${plugin} rejects ${list(rejected.map(({ node }) => node))}${why}.`;
}
