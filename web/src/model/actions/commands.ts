// The kubectl commands that steps stand for. `kubectl/` runs each of them to the same effect.
import { dump } from "js-yaml";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** One word for a POSIX shell, whatever it holds. */
export function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function kubectl(verb: string, target: Target, ...words: string[]): string {
  const { kind, name, namespace } = target;
  const takesKind = !["cordon", "uncordon", "drain"].includes(verb);
  const scope = namespace && namespace !== "default" ? ["-n", namespace] : [];
  const all = [verb, ...(takesKind ? [kind.toLowerCase()] : []), name, ...scope, ...words];
  return `kubectl ${all.map(quote).join(" ")}`;
}

export function toYaml(value: Manifest): string {
  return dump(value, { lineWidth: -1, noRefs: true });
}

/** What a step does, as an imperative, and the command that does it. Not every step has one. */
export function describeStep(step: Step): { label: string; command?: string } {
  if (step.apply) return describeApply([step.apply].flat());
  if (step.patch) return describePatch(step.patch);
  if (step.delete) return describeDelete(step.delete);
  if (step.drain) {
    const flags = ["--ignore-daemonsets", "--delete-emptydir-data", "--force"];
    const name = step.drain.node;
    return { label: `Drain ${name}`, command: kubectl("drain", { kind: "Node", name }, ...flags) };
  }
  if (step.evict) return { label: `Evict ${step.evict.name}` };
  return { label: step.wait ? `Wait ${step.wait}` : "Continue" };
}

function describeDelete({ graceful, gracePeriodSeconds, ...target }: NonNullable<Step["delete"]>) {
  const seconds = gracePeriodSeconds ?? (graceful ? undefined : 0);
  const flags =
    target.kind !== "Pod" || seconds === undefined
      ? []
      : [`--grace-period=${seconds}`, ...(seconds ? [] : ["--force"])];
  return { label: `Delete ${target.name}`, command: kubectl("delete", target, ...flags) };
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
      ? { label: `Cordon ${name}`, command: kubectl("cordon", target) }
      : { label: `Uncordon ${name}`, command: kubectl("uncordon", target) };
  }
  const labels = Object.entries(fields(only(merge, "metadata", "labels")));
  if (labels.length > 0) {
    const words = labels.map(([key, to]) => (typeof to === "string" ? `${key}=${to}` : `${key}-`));
    return { label: `Label ${name}`, command: kubectl("label", target, ...words, "--overwrite") };
  }
  const replicas = only(merge, "spec", "replicas");
  if (typeof replicas === "number") {
    const command = kubectl("scale", target, `--replicas=${replicas}`);
    return { label: `Scale ${name} to ${replicas}`, command };
  }
  const { status, ...rest } = merge;
  const patch = (body: Manifest, ...flags: string[]) =>
    kubectl("patch", target, ...flags, "--type=merge", "-p", JSON.stringify(body));
  const commands = [
    ...(status === undefined || Object.keys(rest).length ? [patch(rest)] : []),
    ...(status === undefined ? [] : [patch({ status }, "--subresource=status")]),
  ];
  return { label: `Patch ${name}`, command: commands.join("\n") };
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
