// Why a workload has fewer ready pods than it asks for.
import { groupBy } from "../../base/group-by.ts";
import { firstFew, type Reason, reasonsIn } from "../../base/reason.ts";
import type { PodView, View } from "../../engine/protocol.ts";
import type { RefusalRecord } from "../../engine/trace.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** `key` is `namespace/Kind/name`. `refusals` are those of the run so far. */
export function whyShort(
  key: string,
  replicas: number,
  view: View,
  refusals: RefusalRecord[],
): Reason[] {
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
  const byState = groupBy(pods, stateOf);
  const told = (code: string, some: PodView[] | undefined, operands = {}) =>
    some ? [reason(code, { count: some.length, ...operands })] : [];
  const lost = byState.get("OnLostNode");
  const nodes = firstFew([...new Set(lost?.flatMap(({ node }) => node ?? []))]);
  const waiting = byState.get("Waiting");
  const message = waiting?.find((pod) => pod.message)?.message;
  const missing = replicas - pods.filter(({ terminating }) => !terminating).length;
  return [
    ...(message
      ? told("Shortfall.PendingFor", waiting, { message })
      : told("Shortfall.Pending", waiting)),
    ...told("Shortfall.OnLostNode", lost, { nodes }),
    ...told("Shortfall.NotReady", byState.get("NotReady")),
    ...told("Shortfall.Starting", byState.get("Starting")),
    ...told("Shortfall.Terminating", byState.get("Terminating")),
    ...(missing > 0 ? [notMade(key, missing, refusals)] : []),
  ];
}

/** What follows a workload's name in the name, or the `generateName`, of one of its pods. */
const POD_NAME_ENDINGS: Record<string, RegExp> = {
  Deployment: /^-[a-z0-9]+-$/,
  StatefulSet: /^-\d+$/,
};

function notMade(key: string, count: number, refusals: RefusalRecord[]): Reason {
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
