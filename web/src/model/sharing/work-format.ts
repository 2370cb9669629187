// What links and saved work have in common: branches, read from text that cannot be trusted.
import { type Reason, sentence } from "../../base/reason.ts";
import { MAX_NESTING } from "../../engine/limits.ts";
import type { Manifest, Scenario } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import type { TimedPosition } from "../store/view-model.ts";
import type { Run } from "../store/run.ts";
import type { Work } from "../store/work.ts";

/** Stored text that this release cannot open. */
export class Unreadable extends Error {
  override readonly name = "Unreadable";

  constructor(why: Reason) {
    super(sentence(why));
  }
}

/** What to say of text that is not well formed, and of text from a later release. */
type Faults = Record<"damaged" | "newer", Reason>;

/** Version 2 gave each branch a `place`, and saved work a `name`. Version 3 has `fromApply`. */
export const VERSION = 3;

/** Work was played on this release, whatever its kubelets were, before it had to name one. */
export const RELEASE_OF_UNNAMED_WORK = "1.34";

/** The work in `json`, and the fields beside it. The engine checks the scenarios themselves. */
export function parseWork(json: string, faults: Faults): Work & Record<string, unknown> {
  let parsed: (Partial<Work> & { version?: unknown }) | null;
  try {
    parsed = JSON.parse(json) as typeof parsed;
  } catch {
    throw new Unreadable(faults.damaged);
  }
  if (typeof parsed?.version === "number" && parsed.version > VERSION)
    throw new Unreadable(faults.newer);
  const { branches, branch } = parsed ?? {};
  const wellFormed =
    [1, 2, VERSION].some((known) => parsed?.version === known) &&
    Array.isArray(branches) &&
    typeof branch === "number" &&
    branch in branches &&
    branches.every((one) => typeof one?.name === "string" && one.scenario?.kind === "Scenario") &&
    branches.every(({ place }) => place === undefined || isPlace(place)) &&
    !isTooDeep(branches, MAX_NESTING + 3);
  if (!wellFormed) throw new Unreadable(faults.damaged);
  for (const { scenario } of parsed?.version === VERSION ? [] : branches) {
    markApplies(scenario);
    openReadinessGates([scenario.cluster, scenario.steps]);
  }
  for (const { scenario } of branches) scenario.kubernetes ??= RELEASE_OF_UNNAMED_WORK;
  return { ...parsed, branches, branch };
}

export function isPlace(value: unknown): value is TimedPosition {
  const { beat, clock, turn = 0 } = (value ?? {}) as Partial<TimedPosition>;
  return [beat, clock, turn].every((number) => Number.isSafeInteger(number) && Number(number) >= 0);
}

/** Version 1 kept only a beat, and had none for a pod that begins to wait at Permit. */
export function placeOfVersion1(run: Run, counted: number): TimedPosition {
  const isNew = (beat: number) => {
    const lead = run.beats[beat]?.lead;
    return lead?.type === "binding" && lead.stage === "waiting";
  };
  const beat = [...run.beats.keys()].filter((one) => !isNew(one))[Math.max(counted, 0)] ?? Infinity;
  return run.nearest({ beat: isNew(beat + 1) && run.endsStep(beat + 1) ? beat + 1 : beat });
}

/** Before version 3, only its note told that `kubectl apply` had made a patch. */
function markApplies({ steps }: Scenario): void {
  for (const step of Array.isArray(steps) ? steps : []) {
    const name = step?.patch?.name;
    if (typeof name === "string" && step.patch && step.note === `Apply ${name}`)
      step.patch.fromApply = true;
  }
}

/** Before version 3, no pod waited for its readiness gates. One from a cluster still does not. */
function openReadinessGates(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  const pod = value as Manifest;
  const metadata = fields(pod.metadata);
  if (metadata.uid) return;
  if (Array.isArray(fields(pod.spec).readinessGates)) {
    const annotations = { "schedscope.dev/ready-after": "0s", ...fields(metadata.annotations) };
    pod.metadata = { ...metadata, annotations };
  }
  Object.values(value).forEach(openReadinessGates);
}

function isTooDeep(value: unknown, room: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}
