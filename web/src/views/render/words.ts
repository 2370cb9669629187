// A picture's reason in sentences, for someone who cannot see it.
import { firstFew, type Operand, reasonsIn } from "../../base/reason.ts";
import { countOfNodes, countOfPods } from "../../base/numbers.ts";
import type { View } from "../../engine/protocol.ts";
import { groupName, narrateCycle, narrateTrial } from "../../model/narration/groups.ts";
import { narration } from "../../model/narration/narrate.ts";
import { nodeGroupsEnding } from "../../model/narration/node-groups.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Focus } from "../../model/store/focus.ts";
import type { GroupScene } from "../../model/store/group-scene.ts";
import type { NodeGroupScene } from "../../model/store/node-group-scene.ts";
import { withUnreadyPods } from "../../model/store/ready-pods.ts";
import type { Scene } from "../../model/store/scene.ts";
import { standingOf } from "../picture/layers/gang-words.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const MOST_BUDGETS = 3;

export function wordsFor({ view, focus, group, event, refusals, nodeGroups }: Scene): Operand[] {
  const happenings = [...refusals.slice(-1), ...(event ? [event] : [])];
  const told = group ? ofGroup(group, focus) : focus ? decision(focus) : state(view);
  return [...told, ...happenings.map(narration), ...(nodeGroups ? ofNodeGroups(nodeGroups) : [])];
}

function ofNodeGroups(all: NodeGroupScene): Operand[] {
  const lostZones = all.lostZones.map((zone) => reason("Still.ZoneLost", { zone }));
  if (all.groups.length === 0) return lostZones;
  const [, ...lines] = nodeGroupsEnding(all);
  const told = lines
    .filter(({ style }) => all.tellsWhyNodesStay || style !== "faint")
    .map(({ label = "", text }) =>
      label.trim() ? reason("Still.NodeGroup", { name: label.trim(), text }) : text,
    );
  return [...lostZones, ...(all.scaleUp ? [all.scaleUp.message] : []), ...told];
}

function ofGroup(group: GroupScene, focus?: Focus): Operand[] {
  const { cycle, moment, foremost, key, podGroup } = group;
  if (!cycle) {
    const standing = standingOf(group)[0].text;
    const name = groupName({ group: key, minCount: podGroup?.minCount });
    return [reason("Still.Group", { group: name, standing })];
  }
  if (moment) return [narrateTrial(cycle, moment)];
  const stuck = focus && foremost?.trials.find(({ pod, node }) => pod === focus.pod.key && !node);
  const why = stuck?.message && { pod: podName(stuck.pod), message: stuck.message };
  return [narrateCycle(cycle), ...(why ? [reason("Still.StuckMember", why)] : [])];
}

function decision({ pod, attempt, lastAttempt, binding, setback }: Focus): Operand[] {
  const tried = attempt ?? lastAttempt;
  if (!tried) {
    const code = pod.state === "Gated" ? "Still.Gated" : "Still.NotTried";
    return [reason(code, { pod: podName(pod.key) })];
  }
  return [
    attempt ? narration(attempt) : reason("Still.Earlier", { what: narration(tried) }),
    ...(binding?.stage === "waiting" ? [narration(binding)] : []),
    ...(setback ? [reason("Still.Setback", { ...setback, pod: podName(pod.key) })] : []),
    ...(pod.state === "Backoff" ? [reason("Still.InBackoff", { pod: podName(pod.key) })] : []),
  ];
}

function state(view: View): Operand[] {
  const { nodes, pods, budgets } = view;
  const placed = pods.filter(({ state, terminating }) => state === "Bound" && !terminating);
  const doomed = placed
    .filter(({ evictAt }) => evictAt !== undefined)
    .map(({ key }) => podName(key));
  return [
    reason("Still.Census", { nodes: countOfNodes(nodes.length), pods: countOfPods(placed.length) }),
    ...(doomed.length > 0 ? [reason("Still.ToBeEvicted", { pods: firstFew(doomed) })] : []),
    ...withUnreadyPods(view)
      .slice(0, MOST_BUDGETS)
      .map(({ workload, ready, pods }) =>
        reason("Still.ReadyPods", { workload, ready, all: pods.length }),
      ),
    ...budgets
      .slice(0, MOST_BUDGETS)
      .map(({ name, allowed }) => reason("Still.BudgetAllows", { name, count: allowed })),
  ];
}
