// Reads what may be a whole cluster, and keeps only the fields on the engine's list.
import { encodeRequest } from "../engine/encode.ts";
import type { Json, Manifest, Scenario } from "../engine/scenario.ts";
import { isList, isScenario } from "./assemble.ts";
import { GENERATED_NAME, withFormerNames } from "./former-names.ts";
import { type Input, readInput, type ReadOptions, type Source } from "./read.ts";
import { sharer } from "./share.ts";
import { Sieve } from "./sieve.ts";
import { inOrder } from "./stand-ins.ts";
import { fields, isMapping, mapItems } from "./values.ts";

/** As `readInput`, with the same decisions. Memory follows what is kept, not the sources' size. */
export function readDump(sources: Source[], progress?: ReadOptions["progress"]): Input {
  const { input, cutTooSoon } = readSieved(sources, new Set(), progress);
  return cutTooSoon.size > 0 ? readSieved(sources, cutTooSoon, progress).input : input;
}

/**
 * Each object is cut down as soon as it is read, before the steps are known, unless it is of a
 * kind that is `held`. `cutTooSoon` has the kinds of which the steps need more.
 */
function readSieved(sources: Source[], held: Set<unknown>, progress: ReadOptions["progress"]) {
  let steps = "";
  const mayUpdate = (kind: unknown) => steps !== "" && steps.includes(JSON.stringify(kind));
  const sieve = new Sieve({ numbering: inOrder(), keepsStandIns: false, mayUpdate });
  const share = sharer(2);
  const done = new Set<Json>();
  const cut = new Set<unknown>();
  const keep = (value: Json): Json => {
    if (!isMapping(value)) return mapItems(value, keep);
    if (done.has(value) || isScenario(value)) return value;
    if (isList(value)) return value.items ? { ...value, items: keep(value.items) } : value;
    const kind = value.kind ?? (isDumpedPod(value) ? "Pod" : undefined);
    if (!kind || held.has(kind)) return share(value);
    const left = sieve.objects(value, kind);
    if (left !== value && (kind === "Deployment" || fields(value.metadata).uid)) cut.add(kind);
    const kept = share(left);
    done.add(kept);
    return kept;
  };
  const input = readInput(sources, { keep, progress, onText: () => sieve.startAnotherDump() });

  // What is left came as objects, or inside a short list or scenario.
  const given = input.scenario;
  try {
    steps = JSON.stringify([given.steps, given.clusterExpect]);
    const { cluster = [], ...rest } = given;
    const left = mapItems(cluster, (object) => (done.has(object) ? object : sieve.objects(object)));
    const kept = { ...sieve.scenario(rest), cluster: left } as Scenario;
    const isNamed = (kind: unknown) => kind === "Deployment" && GENERATED_NAME.test(steps);
    return {
      input: { ...input, scenario: withFormerNames(given, kept, false) },
      cutTooSoon: new Set([...cut].filter((kind) => mayUpdate(kind) || isNamed(kind))),
    };
  } catch (error) {
    // Objects that a program gives may hold what JSON cannot, such as themselves.
    const refusal = encodeRequest({ op: "", scenario: given });
    throw Array.isArray(refusal) ? error : input.place(refusal);
  } finally {
    done.clear(); // `input.place` would keep it alive.
  }
}

/** The items of a PodList have no kind, and the list's own may come after them. */
function isDumpedPod({ metadata, spec }: Manifest): boolean {
  return !!fields(metadata).uid && !!fields(spec).containers;
}
