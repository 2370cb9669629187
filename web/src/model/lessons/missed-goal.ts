// How the pods of a missed goal stand, in fewer words than the engine's account of the difference.
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { Expectation } from "../../engine/scenario.ts";
import { labelSelector, selectorText } from "../kubectl/selectors.ts";
import { podName } from "../narration/phrases.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Goal } from "./lesson.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const MOST_SENTENCES = 4;
/** The fields of an expectation that these sentences cover. */
const TOLD = "pod selector namespace count node bound queue phase terminating rejectedBy";

/** `pods` are those at the end. Gives nothing for a goal that is about more than that. */
export function describePodsOf({ expect, at, trial }: Goal, pods: PodView[]): string | undefined {
  const expectations = [expect].flat();
  const isTold = (field: string) => TOLD.split(" ").includes(field);
  if (at !== undefined || trial || !expectations.flatMap(Object.keys).every(isTold)) return;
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
