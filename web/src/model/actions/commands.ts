// The kubectl commands that steps stand for. `kubectl/` runs each of them to the same effect.
import { dump } from "js-yaml";
import { shellWord } from "../../base/escape.ts";
import { reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
import { exactJson } from "../../engine/exact-integer.ts";
import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import steps from "./forms.txt";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(steps);

export function kubectl(verb: string, target: Target, ...words: string[]): string {
  const { kind, name, namespace } = target;
  const takesKind = !["cordon", "uncordon", "drain"].includes(verb);
  const scope = namespace && namespace !== "default" ? ["-n", namespace] : [];
  const all = [verb, ...(takesKind ? [kind.toLowerCase()] : []), name, ...scope, ...words];
  return `kubectl ${all.map(shellWord).join(" ")}`;
}

/** Large integers pass the YAML writer as marked words, since it would round a number. */
export function toYaml(value: object): string {
  const json = JSON.stringify(value);
  let mark = "integer";
  while (json.includes(mark)) mark += "x";
  const marked = json.replace(/\{"\$integer":"(-?\d+)"\}/g, `"${mark}$1"`);
  return dump(JSON.parse(marked), { lineWidth: -1 }).replaceAll(mark, "");
}

/** What a step does, as an imperative, and the command that does it. Not every step has one. */
export function describeStep(step: Step): { label: string; command?: string } {
  if (step.copies) return { label: labelForApplying(step.copies * [step.apply].flat().length) };
  if (step.apply) return describeApply([step.apply].flat());
  if (step.patch) return describePatch(step.patch);
  if (step.delete) return describeDelete(step.delete);
  if (step.drain) {
    const flags = ["--ignore-daemonsets", "--delete-emptydir-data", "--force"];
    const name = step.drain.node;
    return {
      label: say("Deed.Drain", { name }),
      command: kubectl("drain", { kind: "Node", name }, ...flags),
    };
  }
  if (step.loseZone) return { label: `Lose zone ${step.loseZone.zone}` };
  if (step.restoreZone) return { label: `Restore zone ${step.restoreZone.zone}` };
  if (step.upgradeGroup) return { label: `Upgrade ${step.upgradeGroup.name}` };
  if (step.evict) return { label: `Evict ${step.evict.name}` };
  return { label: step.wait ? `Wait ${step.wait}` : "Continue" };
}

function describeDelete({ graceful, gracePeriodSeconds, ...target }: NonNullable<Step["delete"]>) {
  const seconds = gracePeriodSeconds ?? (graceful ? undefined : 0);
  const flags =
    target.kind !== "Pod" || seconds === undefined
      ? []
      : [`--grace-period=${seconds}`, ...(seconds ? [] : ["--force"])];
  return {
    label: say("Deed.Delete", { name: target.name }),
    command: kubectl("delete", target, ...flags),
  };
}

function describeApply(objects: Manifest[]) {
  const name = fields(objects[0]?.metadata).name;
  const what = objects.length === 1 && typeof name === "string" ? name : undefined;
  return {
    label: what ? `Apply ${what}` : labelForApplying(objects.length),
    // Built on demand: a pasted cluster can be megabytes long.
    get command() {
      // The quoted delimiter stops expansion, and no line of a YAML mapping can equal it.
      return `kubectl apply -f - <<'EOF'\n${objects.map(toYaml).join("---\n")}EOF`;
    },
  };
}

function describePatch({ merge, ...target }: Target & { merge: Manifest }) {
  const { name } = target;
  const cordoned = only(merge, "spec", "unschedulable");
  if (cordoned !== undefined && target.kind === "Node") {
    return cordoned
      ? { label: say("Deed.Cordon", { name }), command: kubectl("cordon", target) }
      : { label: say("Deed.Uncordon", { name }), command: kubectl("uncordon", target) };
  }
  const labels = Object.entries(fields(only(merge, "metadata", "labels")));
  if (labels.length > 0) {
    const words = labels.map(([key, to]) => (typeof to === "string" ? `${key}=${to}` : `${key}-`));
    return {
      label: say("Deed.Label", { name }),
      command: kubectl("label", target, ...words, "--overwrite"),
    };
  }
  const replicas = only(merge, "spec", "replicas");
  if (typeof replicas === "number") {
    const command = kubectl("scale", target, `--replicas=${replicas}`);
    return { label: say("Deed.Scale", { name, replicas }), command };
  }
  const { status, ...rest } = merge;
  const patch = (body: Manifest, ...flags: string[]) =>
    kubectl("patch", target, ...flags, "-p", exactJson(body));
  const commands = [
    ...(status === undefined || Object.keys(rest).length
      ? [patch(rest, ...patchFlags(target, rest))]
      : []),
    ...(status === undefined ? [] : [patch({ status }, "--subresource=status", "--type=merge")]),
  ];
  return { label: say("Deed.Patch", { name }), command: commands.join("\n") };
}

/** A step merges a pod's containers by name, as kubectl does when it is given no `--type`. */
function patchFlags({ kind }: Target, { spec }: Manifest): string[] {
  const { containers, initContainers } = fields(spec);
  const patched = [containers ?? [], initContainers ?? []].flat();
  if (kind !== "Pod" || patched.length === 0) return ["--type=merge"];
  return patched.some((one) => fields(one).resources) ? ["--subresource=resize"] : [];
}

/** The value at a path, if the patch holds nothing else. */
function only(value: Json, ...path: string[]): Json | undefined {
  if (path.length === 0) return value;
  const entries = Object.entries(fields(value));
  const alone = entries.length === 1 && entries[0][0] === path[0];
  return alone ? only(entries[0][1], ...path.slice(1)) : undefined;
}

export function labelForApplying(count: number): string {
  return sentence(reason("Action.ApplyObjects", { count }));
}
