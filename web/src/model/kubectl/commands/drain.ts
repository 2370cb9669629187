import type { Manifest } from "../../../engine/scenario.ts";
import { DRY_RUN, dryRunSuffix, SELECTOR, TIMEOUT, type Call, type Command } from "../command.ts";
import { fail, unsupported } from "../failure.ts";
import { at, controllerOf, isFinished, keyOf, list, nameOf, namespaceOf, text } from "../json.ts";
import { labelSelector } from "../selectors.ts";
import { inBrief } from "../targets.ts";
import { cordonOutcome, cordonStep, findNodes } from "./cordon.ts";
import { deleteStep } from "./delete.ts";

const ownerKind = (pod: Manifest) => text(controllerOf(pod), "kind");

/** The pods that kubectl will not drain without a flag, and what it says of them with it. */
const OBSTACLES = [
  {
    flag: "ignore-daemonsets",
    holds: (pod: Manifest) => ownerKind(pod) === "DaemonSet",
    refusal: "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)",
    warning: "ignoring DaemonSet-managed Pods",
  },
  {
    flag: "delete-emptydir-data",
    holds: (pod: Manifest) => list(pod, "spec.volumes").some((volume) => at(volume, "emptyDir")),
    refusal: "Pods with local storage (use --delete-emptydir-data to override)",
    warning: "deleting Pods with local storage",
  },
  {
    flag: "force",
    holds: (pod: Manifest) => !controllerOf(pod),
    // The real message says it twice.
    refusal: "cannot delete Pods that declare no controller (use --force to override)",
    warning: "deleting Pods that declare no controller",
  },
];

export const drain: Command = {
  name: "drain",
  summary: "Cordon a node and evict its pods",
  examples: ["node-a --ignore-daemonsets"],
  flags: [
    ...OBSTACLES.map(({ flag }) => `--${flag}`),
    "--disable-eviction",
    "--grace-period=N",
    "--pod-selector=LABELS",
    SELECTOR,
    TIMEOUT,
    DRY_RUN,
  ],
  takes: "nodes",
  async run(call) {
    const { flags, cluster } = call;
    const evicts = !flags.on("disable-eviction");
    const seconds = flags.integer("grace-period") ?? -1;
    if (evicts && flags.text("pod-selector"))
      unsupported("eviction with --pod-selector", "Leave it out, or add --disable-eviction.");
    if (evicts && seconds >= 0)
      call.note(
        "Evicted pods get their own grace period here. With --disable-eviction, they get this one.",
      );
    const nodes = await findNodes(call, "drain");
    const pods = (await cluster.objects({ kind: "Pod" })).filter(
      labelSelector(flags.text("pod-selector")),
    );
    const plans = nodes.map((node) => planFor(call, node, pods));
    const blocked = plans.filter(({ refusals }) => refusals.length > 0);
    const steps = plans.flatMap(({ node, leaving, refusals }) => {
      if (refusals.length > 0) return cordonStep(node, true);
      if (evicts) return [{ drain: { node: nameOf(node) } }];
      return [...cordonStep(node, true), ...leaving.map((pod) => deleteStep(pod, seconds))];
    });
    await call.act(
      `${blocked.length < plans.length ? "Drain" : "Cordon"} ${inBrief(nodes)}`,
      steps,
    );
    for (const node of nodes) call.report(node, cordonOutcome(node, true));
    const left =
      steps.length && !call.dryRun ? await cluster.objectsInTheEnd({ kind: "Pod" }) : pods;
    for (const plan of plans) if (!blocked.includes(plan)) report(call, plan, left, evicts);
    if (blocked.length > 0) refuse(blocked);
  },
};

interface Plan {
  node: Manifest;
  leaving: Manifest[];
  refusals: string[];
  warnings: string[];
}

function planFor({ flags }: Call, node: Manifest, all: Manifest[]): Plan {
  // A static pod's owner is its node.
  const pods = all.filter(
    (pod) => at(pod, "spec.nodeName") === nameOf(node) && ownerKind(pod) !== "Node",
  );
  const plan: Plan = { node, leaving: pods, refusals: [], warnings: [] };
  for (const { flag, holds, refusal, warning } of OBSTACLES) {
    const held = new Set(plan.leaving.filter((pod) => !isFinished(pod) && holds(pod)));
    if (held.size === 0) continue;
    const keys = [...held].map(keyOf).join(", ");
    if (flags.on(flag)) plan.warnings.push(`${warning}: ${keys}`);
    else plan.refusals.push(`cannot delete ${refusal}: ${keys}`);
    if (flag === "ignore-daemonsets" || !flags.on(flag)) {
      plan.leaving = plan.leaving.filter((pod) => !held.has(pod));
    }
  }
  return plan;
}

/** kubectl would wait, so this tells how the drain ends while the page still plays it. */
function report(
  call: Call,
  { node, leaving, warnings }: Plan,
  left: Manifest[],
  evicts: boolean,
): void {
  if (warnings.length) call.warn(`Warning: ${warnings.join("; ")}`);
  if (evicts)
    for (const pod of leaving) call.print(`evicting pod ${keyOf(pod)}${dryRunSuffix(call)}`);
  if (call.dryRun) return call.report(node, "drained");
  const remaining = new Map(left.map((pod) => [at(pod, "metadata.uid"), pod]));
  let drained = true;
  for (const pod of leaving) {
    const stays = remaining.get(at(pod, "metadata.uid"));
    drained &&= !stays;
    if (!stays) call.print(`pod/${nameOf(pod)} ${evicts ? "evicted" : "deleted"}`);
    else if (at(stays, "metadata.deletionTimestamp"))
      call.note(`${nameOf(pod)} stays terminating.`);
    else {
      call.warn(
        `error when evicting pods/"${nameOf(pod)}" -n "${namespaceOf(pod)}" (will retry after 5s): ` +
          "Cannot evict pod as it would violate the pod's disruption budget.",
      );
    }
  }
  if (drained) call.print(`node/${nameOf(node)} drained`);
  else if (evicts)
    call.note(`The drain goes on until it is done, or ${nameOf(node)} is uncordoned.`);
}

function refuse(blocked: Plan[]): never {
  const errors = blocked.map(({ node, refusals }) => {
    const cause = refusals.length > 1 ? `[${refusals.join(", ")}]` : refusals[0];
    return `unable to drain node "${nameOf(node)}" due to error: ${cause}, continuing command...`;
  });
  fail(
    [
      errors.join("\nerror: "),
      "There are pending nodes to be drained:",
      ...blocked.map(({ node }) => ` ${nameOf(node)}`),
      ...blocked.flatMap(({ refusals }) => refusals),
    ].join("\n"),
  );
}
