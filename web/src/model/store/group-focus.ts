// Which pod group a picture explains, and which of its cycles still describes the cluster.
import type { Evidence } from "../../engine/evidence.ts";
import type { GroupKey } from "../../engine/pod-groups.ts";
import type { GroupCycleRecord } from "../../engine/trace.ts";
import type { Beat } from "./beats.ts";
import { changesCluster, isNamed, isWaiting } from "./focus.ts";
import { victimsOf } from "./group-cycle.ts";
import { type Examine, withCycle, withGroup } from "./group-scene.ts";
import type { Run } from "./run.ts";
import type { Scene } from "./scene.ts";

type CycleBeat = Beat & { lead: GroupCycleRecord };

/** The scene as it is, unless it is about a group. `wanted` are as for `focusAt`. */
export async function aboutItsGroup(
  scene: Scene,
  run: Run,
  beat: number,
  wanted: (string | undefined)[],
): Promise<Scene> {
  const past = run.beats.slice(0, beat + 1).reverse();
  const key = groupToExplain(scene, past, wanted);
  if (!key || !scene.view.pods.some(({ group }) => group === key)) return scene;
  const [now] = past;
  const current = (now.trial && (now as CycleBeat)) ?? tellingCycle(scene, past, key);
  if (current) return withCycle(scene, current.lead, examiner(run, current.frame, true), now.trial);
  // The engine leaves out the retries that would end as the last one did.
  const repeats = scene.view.podGroups?.some((one) => one.key === key && one.repeats);
  const last = repeats && past.filter(isCycle).find(({ lead }) => lead.group === key);
  if (last) return withCycle(scene, last.lead, examiner(run, run.frameOf(beat), false));
  return withGroup(scene, key);
}

/** Here and below, `past` has the newest beat first. */
function groupToExplain({ focus }: Scene, past: Beat[], wanted: (string | undefined)[]) {
  const [{ lead, step }] = past;
  if (lead.type === "groupCycle") return lead.group;
  const [latest] = currentCycles(past);
  if (!focus) return past.find(isCycle)?.lead.group;
  if (latest?.step !== step) return focus.pod.group;
  const { key } = focus.pod;
  const isAskedFor = wanted.some((name) => name && isNamed(key, name));
  const isOfThisStep = past.some(
    (one) =>
      one.step === step && one.records.some((record) => "pod" in record && record.pod === key),
  );
  const comesFirst = isWaiting(focus.pod) ? isAskedFor || isOfThisStep : !!focus.attempt;
  return comesFirst ? focus.pod.group : latest.lead.group;
}

/** A cycle that placed or evicted pods says more than the retries that follow it. */
function tellingCycle({ view }: Scene, past: Beat[], key: GroupKey): CycleBeat | undefined {
  const own = currentCycles(past).filter(({ lead }) => lead.group === key);
  const scheduled = own.find(({ lead }) => lead.outcome === "scheduled");
  if (scheduled) return own[0] === past[0] ? own[0] : scheduled;
  const evicting = past
    .filter(isCycle)
    .find(
      ({ lead }) =>
        lead.group === key && (lead.outcome === "scheduled" || victimsOf(lead).length > 0),
    );
  const victims = evicting ? victimsOf(evicting.lead) : [];
  const leaving = new Set(view.pods.flatMap((pod) => (pod.node ? pod.key : [])));
  const isUnderWay = victims.length > 0 && victims.every((victim) => leaving.has(victim));
  return isUnderWay ? evicting : own.at(0);
}

/** Those that saw the cluster as it still is, but for the pods that they placed. */
function currentCycles(past: Beat[]): CycleBeat[] {
  const change = past.findIndex(({ records }) => records.some(changesCluster));
  return past.slice(0, change < 0 ? undefined : change + 1).filter(isCycle);
}

function isCycle(beat: Beat): beat is CycleBeat {
  return beat.lead.type === "groupCycle" && !beat.trial;
}

/** Many beats show one cycle, so the answers about the latest are kept. */
const examined = new WeakMap<Run, { at: string; answers: Map<string, Evidence | null> }>();

function examiner(run: Run, frame: number, beforeAttempt: boolean): Examine {
  const at = `${frame} ${beforeAttempt}`;
  const known = examined.get(run);
  const answers = known?.at === at ? known.answers : new Map<string, Evidence | null>();
  examined.set(run, { at, answers });
  return async (pod, suppose) => {
    const question = JSON.stringify([pod, suppose]);
    const answer =
      answers.get(question) ??
      (await run.query("evidence", frame, { pod, beforeAttempt, suppose }));
    answers.set(question, answer);
    return answer;
  };
}
