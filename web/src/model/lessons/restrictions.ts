// Whatever a task does not allow is against its rules, so its author need not foresee each trick.
// Objects are compared by their meaning, which the engine gives.
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { Kind } from "../../engine/kubectl-protocol.ts";
import type { Json, Manifest, Step, Target } from "../../engine/scenario.ts";
import { BLANK, STAND_IN } from "../../input/privacy/stand-ins.ts";
import { isMapping } from "../../input/values.ts";
import { at, map, show, targetOf } from "../kubectl/json.ts";
import type { Run } from "../store/run.ts";
import { type Allowance, type Fix, stepsOf } from "./lesson.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const NODE_NAME = "spec.nodeName";

export interface Breach {
  breach: string;
  /** It ends when the learner makes again what they deleted. */
  unfinished?: true;
}

/** What the first of the learner's steps that is not allowed did, if there is one. */
export async function breachIn(
  run: Run,
  given: number,
  { allow: { objects = [], oneAtATime }, edit = [] }: Fix,
  offered: Manifest[],
): Promise<Breach | undefined> {
  const uids = [edit].flat().map((manifest) => at(manifest, "metadata.uid"));
  const rules = new Rules(objects, offered, uids, await run.query("kinds", 0, {}));
  const together = new Set<string>();
  for (const [index, step] of stepsOf(run.scenario).entries()) {
    if (index < given) continue;
    if (step.fault ?? step.permit) return { breach: "You interfered with the scheduler." };
    if (step.loseZone ?? step.restoreZone ?? step.upgradeGroup)
      return { breach: sentence(reason("Breach.WholeZoneOrGroup")) };
    // Their names are known only to the engine, and may be those of objects that must not change.
    if (step.copies !== undefined) return { breach: sentence(reason("Breach.Copies")) };
    for (const { target, written } of touchedBy(step)) {
      const [before, after] = await Promise.all([
        stored(run, run.frameOf(run.endOfStep(index)), target),
        storedBy(run, index + 1, target),
      ]);
      const breach = written
        ? rules.write(target, written, before, after)
        : rules.remove(target, before, !!step.drain);
      if (breach) return { breach };
      together.add(titleOf(target));
    }
    if (oneAtATime && together.size > 1)
      return { breach: sentence(reason("Breach.Together", { objects: firstFew([...together]) })) };
    // A step without a wait lasts until the cluster has settled.
    if (step.wait === undefined) together.clear();
  }
  return rules.unreplaced();
}

/** The meaning of the object just after a step's action, before anything has reacted. */
export function storedBy(run: Run, step: number, target: Target): Promise<Manifest | undefined> {
  return stored(run, run.firstFrameOf(step), target);
}

async function stored(run: Run, frame: number, target: Target): Promise<Manifest | undefined> {
  const { kind, name } = target;
  const found = await run.query("objects", frame, { kind, name, meaning: true });
  return found.find((object) =>
    [undefined, namespaceOf(target)].includes(targetOf(object).namespace),
  );
}

function touchedBy(step: Step): { target: Target; written?: Manifest }[] {
  if (step.apply)
    return [step.apply].flat().map((one) => ({ target: namedTarget(one), written: one }));
  if (step.patch) return [{ target: step.patch, written: step.patch.merge }];
  if (step.drain) return [{ target: { kind: "Node", name: step.drain.node } }];
  const target = step.evict ? { kind: "Pod", ...step.evict } : step.delete;
  return target ? [{ target }] : [];
}

/** `web-*` stands for whichever name the server makes of `generateName: web-`. */
function namedTarget(manifest: Manifest): Target {
  const target = targetOf(manifest);
  return { ...target, name: target.name || `${show(at(manifest, "metadata.generateName"))}*` };
}

class Rules {
  readonly #allowances: Allowance[];
  readonly #kinds: Kind[];
  /** The task's own manifests, as they are stored when they are tried unchanged. */
  readonly #offered: Map<string, Manifest>;
  /** Those that the task's own manifests have. */
  readonly #uids: unknown[];
  /** Deleted without leave, which is in order only if they come back. */
  readonly #owed = new Map<string, Manifest | undefined>();
  /** What the learner has created is theirs to change and delete. */
  readonly #own = new Set<string>();

  constructor(allowances: Allowance[], offered: Manifest[], uids: unknown[], kinds: Kind[]) {
    this.#uids = uids;
    this.#kinds = kinds;
    this.#allowances = allowances;
    this.#offered = new Map(offered.map((object) => [titleOf(targetOf(object)), object]));
  }

  remove(target: Target, before: Manifest | undefined, drains: boolean): string | undefined {
    const title = titleOf(target);
    const allowed = this.#allowedFor(target);
    if (drains) return allowed.some(({ drain }) => drain) ? undefined : `You drained ${title}.`;
    if (this.#own.has(title) || allowed.some((one) => one.delete)) return undefined;
    const changeable = this.#offered.has(title) || allowed.some(({ change }) => change);
    const kind = this.#kinds.find(({ kind }) => kind === target.kind);
    const mayReturn = (changeable && kind?.replacedToChange) || allowed.some((one) => one.recreate);
    if (!mayReturn) return `You deleted ${title}.`;
    this.#owed.set(title, before);
    return undefined;
  }

  /** `stored` is absent if the request was refused, as a quota may do. */
  write(target: Target, written: Manifest, before?: Manifest, stored?: Manifest) {
    const [after, withStatus] = [stored ?? written, "status" in written];
    const title = titleOf(target);
    const allowed = this.#allowedFor(target);
    const models = [this.#owed.get(title) ?? before, this.#offered.get(title)].filter(isMapping);
    const isNew = !before && !this.#owed.has(title);
    if (stored) this.#owed.delete(title);
    const creatable = allowed.some(({ create }) => create);
    if (models.length === 0 && !creatable) return `You created ${title}.`;
    if (models.length === 0) this.#own.add(title);
    // An object with a uid is taken to come from a cluster, and skips admission.
    const uid = at(written, "metadata.uid");
    if (isNew && uid && !this.#uids.includes(uid))
      return sentence(reason("Breach.WroteUid", { object: title }));
    // Else a new pod could say of itself that it runs. A node has no size without a status.
    const claims = !!changedFields({}, written.status).length && target.kind !== "Node";
    const mayClaim = allowed.some(({ change }) => change?.some((free) => /^status\b/.test(free)));
    if (this.#own.has(title) && claims && !mayClaim)
      return sentence(reason("Breach.WroteStatus", { object: title }));
    // A field may be as it was, or as the task's own manifest has it.
    const [fields = [], ...others] = models.map((model) =>
      changedFields(telling(model, withStatus), telling(after, withStatus)),
    );
    const named = [NODE_NAME, `spec.template.${NODE_NAME}`].filter((field) => at(after, field));
    const isFree = (field: string) =>
      ((field === NODE_NAME || this.#own.has(title)) && !named.includes(field)) ||
      allowed.some(({ change = [] }) => change.some((free) => `${field}.`.startsWith(`${free}.`)));
    const forbidden = (models.length === 0 ? named : fields).find(
      (field) => !isFree(field) && others.every((other) => other.includes(field)),
    );
    return forbidden && `You changed ${forbidden} of ${title}.`;
  }

  unreplaced(): Breach | undefined {
    const [title] = this.#owed.keys();
    if (!title) return undefined;
    return { breach: `You deleted ${title}, and have not made it again.`, unfinished: true };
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

/**
 * Without the annotations that scheduling does not read. Of other private values, only their being
 * there counts: saved work may have numbered their stand-ins otherwise.
 */
function telling(object: Manifest, withStatus: boolean): Manifest {
  const annotations = Object.fromEntries(
    Object.entries(map(object, "metadata.annotations")).filter(
      ([key]) => !key.startsWith("schedscope.dev/removed"),
    ),
  );
  const metadata = { ...map(object, "metadata"), annotations };
  const text = JSON.stringify({ ...object, metadata, ...(!withStatus && { status: null }) });
  return JSON.parse(text, (_, value: Json) => unnumbered(value)) as Manifest;
}

function unnumbered(value: Json): Json {
  const blank = (word: string) => (STAND_IN.test(word) ? BLANK : word);
  if (typeof value === "string") return blank(value);
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [blank(key), inner]));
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
