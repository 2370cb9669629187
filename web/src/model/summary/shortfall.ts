// Why a workload has fewer ready pods than it asks for.
import { groupBy } from "../../base/group-by.ts";
import { firstFew, type Operand, type Reason, reasonsIn } from "../../base/reason.ts";
import type { PodView, View } from "../../engine/protocol.ts";
import { obstacles } from "../narration/obstacles.ts";
import { lastAttemptOf } from "../store/focus.ts";
import type { Run } from "../store/run.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** As it is after a beat. `key` is `namespace/Kind/name`. */
export async function whyShort(run: Run, beat: number, view: View, key: string, replicas: number) {
  const down = new Set(view.nodes.filter(({ ready }) => !ready).map(({ name }) => name));
  const stateOf = ({ state, node = "", terminating, notReady, phase }: PodView) => {
    if (down.has(node)) return "OnLostNode";
    if (terminating) return "Terminating";
    if (state !== "Bound") return "Waiting";
    return notReady ? "NotReady" : phase === "Pending" ? "Starting" : "Ready";
  };
  const pods = view.pods.filter(
    ({ namespace, workload, state }) => `${namespace}/${workload}` === key && state !== "Finished",
  );
  const live = pods.filter(({ terminating }) => !terminating);
  const missing = replicas - live.length;
  // A terminating pod matters only while it has no replacement.
  const byState = groupBy(missing > 0 ? pods : live, stateOf);
  const told = (code: string, some: PodView[] | undefined, operands = {}): Reason[] =>
    some ? [reason(code, { count: some.length, ...operands })] : [];
  const lost = byState.get("OnLostNode");
  const nodes = firstFew([...new Set(lost?.flatMap(({ node }) => node ?? []))]);
  const waiting = byState.get("Waiting");
  const why = waiting ? await whyPending(run, beat, waiting[0]) : [];
  return [
    ...(why.length > 0
      ? told("Shortfall.PendingFor", waiting, { why })
      : told("Shortfall.Pending", waiting)),
    ...told("Shortfall.OnLostNode", lost, { nodes }),
    ...told("Shortfall.NotReady", byState.get("NotReady")),
    ...told("Shortfall.Starting", byState.get("Starting")),
    ...told("Shortfall.Terminating", byState.get("Terminating")),
    ...(missing > 0 ? [notMade(run, beat, key, missing)] : []),
  ];
}

/** The obstacles of its last attempt, or else the scheduler's own words. */
async function whyPending(run: Run, beat: number, { key, message }: PodView): Promise<Operand[]> {
  const tried = lastAttemptOf(run, key, beat);
  if (tried) await run.unabridge(tried.beat);
  const clauses = tried && !tried.record.chosen ? obstacles(tried.record) : [];
  return clauses.length > 0 || !message ? clauses : [message];
}

/** What follows a workload's name in the name, or the `generateName`, of one of its pods. */
const POD_NAME_ENDINGS: Record<string, RegExp> = {
  Deployment: /^-[a-z0-9]+-$/,
  StatefulSet: /^-\d+$/,
};

function notMade({ beats }: Run, beat: number, key: string, count: number): Reason {
  const refusals = beats
    .slice(0, beat + 1)
    .flatMap(({ records }) => records.filter((record) => record.type === "refusal"));
  const [namespace, kind, name] = key.split("/");
  const refusal = refusals.findLast(
    ({ verb, object }) =>
      verb === "create" &&
      object.kind === "Pod" &&
      object.namespace === namespace &&
      object.name.startsWith(name) &&
      (POD_NAME_ENDINGS[kind] ?? /^-$/).test(object.name.slice(name.length)),
  );
  return refusal
    ? reason("Shortfall.Refused", { count, message: refusal.message })
    : reason("Shortfall.NotMade", { count });
}
