// How the objects of a missed goal stand, in fewer words than the engine's account of the difference.
import { firstFew, type Reason, reasonsIn, sentence } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { Expectation } from "../../engine/scenario.ts";
import { labelSelector, selectorText } from "../kubectl/selectors.ts";
import { podName } from "../narration/phrases.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Goal } from "./lesson.ts";
import type { Failure } from "./lesson-runner.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const MOST_SENTENCES = 4;
/** The fields of an expectation that these sentences cover. */
const TOLD = "pod selector namespace count node bound queue phase terminating rejectedBy";
const FIELD_SENTENCES: Record<string, string | undefined> = {
  "Expect.Value": "MissedGoal.Field",
  "Expect.NoValue": "MissedGoal.NoField",
};

/** `pods` are those at the end. Gives nothing where only the engine's account is exact. */
export function describeMiss(goal: Goal, failure: Failure, pods: PodView[]): string | undefined {
  if (goal.at !== undefined || goal.trial) return undefined;
  const expectations = [goal.expect].flat();
  if (expectations.flatMap(Object.keys).every(isTold)) return describePods(expectations, pods);
  const found = failure.messageOperands?.found as Reason | undefined;
  const { pod: key, what } = (found?.operands ?? {}) as { pod?: string; what?: Reason };
  const code = what && FIELD_SENTENCES[what.code];
  if (!key || !code || expectations.some((one) => "count" in one)) return undefined;
  if (isTold(what.operands?.field as string)) return describePods([{ pod: key }], pods);
  // The goal's own text says what the field should be.
  return sentence(reason(code, { ...what.operands, object: podName(key) }));
}

function isTold(field: string): boolean {
  return TOLD.split(" ").includes(field);
}

function describePods(expectations: Expectation[], pods: PodView[]): string | undefined {
  const chosen = pods.filter((pod) => expectations.some((one) => chooses(one, pod)));
  const gone = expectations.filter((one) => one.pod && !pods.some((pod) => chooses(one, pod)));
  const sentences = [
    ...gone.map(({ pod = "" }) => reason("MissedGoal.NoPod", { pod })),
    ...[...groupBy(chosen, stateOf)].map(([state, group]) => {
      const names = group.map(({ key }) => podName(key));
      return reason("MissedGoal.State", { pods: firstFew(names, 2), count: names.length, state });
    }),
  ];
  if (sentences.length > MOST_SENTENCES) return undefined;
  return sentence(
    sentences.length
      ? reason("MissedGoal.Pods", { parts: sentences })
      : reason("MissedGoal.NoSuchPod"),
  );
}

function chooses({ pod: name, namespace, selector }: Expectation, pod: PodView): boolean {
  if (name) return pod.key === (name.includes("/") ? name : `${namespace ?? "default"}/${name}`);
  if (namespace && namespace !== pod.namespace) return false;
  const text = selectorText(selector);
  return text === "<none>" || labelSelector(text)({ metadata: { labels: pod.labels } });
}

function stateOf({ phase, node, terminating, rejectedBy = [] }: PodView): string {
  const state = terminating ? reason("MissedGoal.Terminating") : phase;
  if (node) return sentence(reason("MissedGoal.OnNode", { state, node }));
  return sentence(
    rejectedBy.length > 0
      ? reason("MissedGoal.Rejected", { state, plugins: firstFew(rejectedBy) })
      : state,
  );
}
