// Whatever a task does not allow is against its rules, so its author need not foresee each trick.
import type { Json, Manifest, Step, Target } from "../engine/scenario.ts";
import { isMapping } from "../input/values.ts";
import { at, map, show, targetOf } from "../kubectl/json.ts";
import type { Run } from "../store/run.ts";
import { type Allowance, stepsOf } from "./lesson.ts";

/** Their specs are fixed, so to change one is to delete it and make it again. */
const REPLACED_TO_CHANGE = ["Pod", "PersistentVolumeClaim", "StorageClass", "PriorityClass"];
const NODE_NAME = "spec.nodeName";

/** What the first of the learner's steps that is not allowed did, if there is one. */
export async function breachIn(
  run: Run,
  given: number,
  allowances: Allowance[],
  offered: Manifest[],
): Promise<string | undefined> {
  const rules = new Rules(allowances, offered);
  for (const [index, step] of stepsOf(run.scenario).entries()) {
    if (index < given) continue;
    if (step.fault ?? step.permit) return "You interfered with the scheduler.";
    for (const { target, written } of touchedBy(step)) {
      const [before, after] = await Promise.all([
        stored(run, run.frameOf(run.endOfStep(index)), target),
        storedBy(run, index + 1, target),
      ]);
      const breach = written
        ? rules.write(target, before, after ?? written, "status" in written)
        : rules.remove(target, before, !!step.drain);
      if (breach) return breach;
    }
  }
  return rules.unreplaced();
}

/** The object just after a step's action, before anything has reacted. */
export function storedBy(run: Run, step: number, target: Target): Promise<Manifest | undefined> {
  return stored(run, run.beats[run.endOfStep(step - 1) + 1].frame, target);
}

async function stored(run: Run, frame: number, target: Target): Promise<Manifest | undefined> {
  const found = await run.query("objects", frame, { kind: target.kind, name: target.name });
  return found.find((object) =>
    [undefined, namespaceOf(target)].includes(targetOf(object).namespace),
  );
}

function touchedBy(step: Step): { target: Target; written?: Manifest }[] {
  if (step.apply)
    return [step.apply].flat().map((one) => ({ target: targetOf(one), written: one }));
  if (step.patch) return [{ target: step.patch, written: step.patch.merge }];
  if (step.drain) return [{ target: { kind: "Node", name: step.drain.node } }];
  const target = step.evict ? { kind: "Pod", ...step.evict } : step.delete;
  return target ? [{ target }] : [];
}

class Rules {
  readonly #allowances: Allowance[];
  /** The task's own manifests, as they are stored when they are tried unchanged. */
  readonly #offered: Map<string, Manifest>;
  /** Deleted without leave, which is in order only if they come back. */
  readonly #owed = new Map<string, Manifest | undefined>();

  constructor(allowances: Allowance[], offered: Manifest[]) {
    this.#allowances = allowances;
    this.#offered = new Map(offered.map((object) => [titleOf(targetOf(object)), object]));
  }

  remove(target: Target, before: Manifest | undefined, drains: boolean): string | undefined {
    const title = titleOf(target);
    const allowed = this.#allowedFor(target);
    if (drains) return allowed.some(({ drain }) => drain) ? undefined : `You drained ${title}.`;
    if (allowed.some((one) => one.delete)) return undefined;
    const changeable = this.#offered.has(title) || allowed.some(({ change }) => change);
    if (!changeable || !REPLACED_TO_CHANGE.includes(target.kind)) return `You deleted ${title}.`;
    this.#owed.set(title, before);
    return undefined;
  }

  write(target: Target, before: Manifest | undefined, after: Manifest, withStatus: boolean) {
    const title = titleOf(target);
    const allowed = this.#allowedFor(target);
    const models = [this.#owed.get(title) ?? before, this.#offered.get(title)].filter(isMapping);
    this.#owed.delete(title);
    const creatable = allowed.some(({ create }) => create);
    if (models.length === 0 && !creatable) return `You created ${title}.`;
    // A field may be as it was, or as the task's own manifest has it.
    const [fields = [], ...others] = models.map((model) =>
      changedFields(telling(model, withStatus), telling(after, withStatus)),
    );
    const named = [NODE_NAME, `spec.template.${NODE_NAME}`].filter((field) => at(after, field));
    const isFree = (field: string) =>
      (field === NODE_NAME && !named.includes(field)) ||
      allowed.some(({ change = [] }) => change.some((free) => `${field}.`.startsWith(`${free}.`)));
    const forbidden = (models.length === 0 ? named : fields).find(
      (field) => !isFree(field) && others.every((other) => other.includes(field)),
    );
    return forbidden && `You changed ${forbidden} of ${title}.`;
  }

  unreplaced(): string | undefined {
    const [title] = this.#owed.keys();
    return title && `You deleted ${title}, and have not made it again.`;
  }

  #allowedFor(target: Target): Allowance[] {
    return this.#allowances.filter(
      ({ kind, name = "*", namespace = namespaceOf(target) }) =>
        kind === target.kind &&
        namespace === namespaceOf(target) &&
        (name.endsWith("*") ? target.name.startsWith(name.slice(0, -1)) : name === target.name),
    );
  }
}

function namespaceOf({ namespace }: Target): string {
  return namespace || "default";
}

function titleOf(target: Target): string {
  const namespace = namespaceOf(target);
  return `${target.kind} ${namespace === "default" ? "" : `${namespace}/`}${target.name}`;
}

/** An object without what the cluster itself writes into it. */
function telling(object: Manifest, withStatus: boolean): Manifest {
  const { metadata, status = null, ...rest } = object;
  const { labels = null, finalizers = null, ownerReferences = null } = map(object, "metadata");
  const annotations = Object.fromEntries(
    Object.entries(map(metadata, "annotations")).filter(
      ([key]) => !key.startsWith("deployment.kubernetes.io/"),
    ),
  );
  return {
    ...rest,
    metadata: { labels, annotations, finalizers, ownerReferences },
    status: withStatus ? status : null,
  };
}

/** The innermost fields that differ, without list positions. */
function changedFields(a: Json | undefined, b: Json | undefined, path: string[] = []): string[] {
  const [left, right] = [a, b].map((value) => (typeof value === "object" ? value : undefined));
  if (!left && !right) return show(a) === show(b) ? [] : [path.join(".")];
  const keys = new Set([...Object.keys(left ?? {}), ...Object.keys(right ?? {})]);
  const inner = (value: Json | undefined, key: string) => (value as Manifest | undefined)?.[key];
  const isList = Array.isArray(left ?? right);
  return [...keys].flatMap((key) =>
    changedFields(inner(left, key), inner(right, key), isList ? path : [...path, key]),
  );
}
