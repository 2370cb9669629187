// What a disruption budget allows, beside its pods; a rollout's old and new pods; and who lacks ready pods.
import type { Operand } from "../../../base/reason.ts";
import type { PodView, View } from "../../../engine/protocol.ts";
import { withUnreadyPods, type ReadyPods } from "../../../model/store/ready-pods.ts";
import type { IconName } from "../../widgets/icon-paths.ts";
import type { Context, Layer, PodMark } from "../layer.ts";
import type { Colour } from "../palette.ts";
import * as kit from "../pieces.ts";
import { hueOf } from "../pods.ts";
import { label, marked, paragraph, QUIET, reason, strong } from "../text.ts";

const MOST_BANDS = 3;
const MOST_SLOTS = 12;

export function budgetsLayer(context: Context): Layer {
  const { view, notEvicted, podsByKey } = context;
  const budgets = view.budgets
    .filter(({ pods }) => pods.length > 0)
    .sort((a, b) => a.allowed - b.allowed)
    .slice(0, MOST_BANDS);
  const covered = new Set(budgets.flatMap(({ pods }) => pods));
  // A rollout's own band tells of its pods.
  const unready = withUnreadyPods(view).filter(({ pods }) => !pods[0].revision);
  const undrawn = unready.length - MOST_BANDS;

  function markOf({ key, revision, evictionRefused, terminating }: PodView): PodMark | undefined {
    const shield: PodMark | undefined = covered.has(key)
      ? { icon: "shield", spoken: reason("Budgets.Covered") }
      : undefined;
    if (!terminating && (evictionRefused || notEvicted?.includes(key))) {
      return { ...shield, note: reason("Budgets.EvictionRefused"), isBystander: false };
    }
    if (!revision) return shield;
    const isOld = revision === "old";
    return { ...shield, note: reason(isOld ? "Rollout.Old" : "Rollout.New"), isBystander: isOld };
  }

  function allowance(budget: View["budgets"][number], width: number): kit.Piece {
    const { name, rule, healthy, needed, allowed, pods } = budget;
    const pod = podsByKey.get(pods[0]);
    const fill = pod ? hueOf(context, pod) : "edge";
    const kept = Math.max(0, healthy - allowed);
    const verdict = allowed
      ? reason("Budgets.Allows", { count: allowed })
      : reason("Budgets.AllowsNone");
    // Such as where the pods have no owner whose replicas the budget could count.
    const countsMislead = !allowed && healthy > needed;
    return band(name, width, [
      marked("shield", reason("Budgets.Budget", { name: strong(name), rule: strong(rule) }), width),
      kit.row(
        [
          ...slots(kept, fill, "lock"),
          ...slots(Math.max(0, needed - kept), fill, "empty"),
          ...slots(allowed, fill),
        ],
        2,
      ),
      paragraph(
        reason(countsMislead ? "Budgets.Healthy" : "Budgets.Counts", { healthy, needed }),
        width,
        QUIET,
      ),
      verdictOf(allowed ? "check" : "cross", verdict, allowed ? "good" : "bad", width),
    ]);
  }

  function progress(rollout: View["rollouts"][number], width: number): kit.Piece {
    const { workload, namespace, limits } = rollout;
    const pods = view.pods.filter(
      (pod) => pod.revision && pod.workload === workload && pod.namespace === namespace,
    );
    const title = reason(limits.length > 0 ? "Rollout.Within" : "Rollout.Of", {
      workload: strong(workload),
      limits: limits.map(strong),
    });
    const live = pods.filter(({ terminating }) => !terminating);
    const old = live.filter(({ revision }) => revision === "old").length;
    const waiting = live.filter(({ revision, node }) => revision === "new" && !node).length;
    const placed = live.length - old - waiting;
    const count = live.filter(({ revision, notReady }) => revision === "new" && notReady).length;
    const fill = hueOf(context, pods[0]);
    const squares = [
      ...slots(old, "edge"),
      ...slots(placed - count, fill),
      ...slots(count, "warn", "empty"),
      ...slots(waiting, fill, "empty"),
    ];
    return band(workload, width, [
      paragraph(title, width),
      kit.row(squares, 2),
      paragraph(reason("Rollout.Counts", { old, placed, waiting }), width, QUIET),
      count > 0 && verdictOf("timer", reason("Rollout.NotReady", { count }), "warn", width),
    ]);
  }

  function readiness({ workload, pods, ready }: ReadyPods, width: number): kit.Piece {
    const all = pods.length;
    const fill = hueOf(context, pods[0]);
    return band(workload, width, [
      kit.row([...slots(ready, fill), ...slots(all - ready, "warn", "empty")], 2),
      ready === 0
        ? verdictOf("cross", reason("ReadyPods.None", { workload }), "bad", width)
        : paragraph(reason("ReadyPods.Counts", { workload: strong(workload), ready, all }), width),
    ]);
  }

  return {
    markOf,
    below: (width) =>
      kit.column([
        ...budgets.map((budget) => allowance(budget, width)),
        ...view.rollouts.slice(0, MOST_BANDS).map((rollout) => progress(rollout, width)),
        ...unready.slice(0, MOST_BANDS).map((one) => readiness(one, width)),
        undrawn > 0 && label(reason("Picture.More", { count: undrawn }), QUIET, width),
      ]),
  };
}

function verdictOf(icon: IconName, text: Operand, colour: Colour, width: number): kit.Piece {
  return marked(icon, text, width, { size: 12.5, bold: true, colour });
}

function band(name: string, width: number, parts: kit.Maybe[]): kit.Piece {
  const fitting = parts.filter((part) => part && part.width <= width);
  return kit.about(kit.flow(fitting, width, 12, 4), { names: [name] });
}

/** A square for each pod. Many are one square and their number. */
function slots(count: number, fill: Colour, kind?: "lock" | "empty"): kit.Piece[] {
  const look = kind === "empty" ? { stroke: fill, dashed: true, thickness: 1.4 } : { fill };
  const content = kind === "lock" ? kit.icon("lock", "paper", 12) : kit.space(0, 0);
  const slot = kit.framed(kit.sized(content, 18, 18, 0.5), { ...look, radius: 3 });
  return count > MOST_SLOTS / 2
    ? [slot, kit.padded(label(`×${count}`, QUIET), 2, 0)]
    : Array<kit.Piece>(count).fill(slot);
}
