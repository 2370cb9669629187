// A migration of stored work. Its steps name pods that a Deployment made, such as
// web-5x8k2vq7bd-c4n9z. In format v1 the middle part is a hash of the whole template, and some of
// that is not kept. So the template gains the hash as an annotation, which the engine names pods by.
import type { Json, Manifest, Scenario } from "../../engine/scenario.ts";
import { fields, isMapping, mapFields, mapItems } from "../values.ts";
import { nameFromHashV1, templateHashV1 } from "./pod-names-v1.ts";

const NAME_SEED = "schedscope.dev/name-seed";
const GENERATED_NAME = /\b[b-df-hj-np-tv-xz24-9]{10}\b/g;

/**
 * `kept` is what is left of `given`. Work that `wasPlayed` keeps all its names. Otherwise a template
 * gains the hash only if the scenario has the name that follows from it, so it tells nothing new.
 */
export function migratePodNames<Part extends Partial<Scenario>>(
  given: Part,
  kept: Part,
  wasPlayed: boolean,
): Part {
  if (kept === given) return kept;
  const seeds = new NameSeeds(kept, wasPlayed);
  const cluster = seeds.addTo(kept.cluster as Json, given.cluster);
  const steps = mapItems(kept.steps as Json, (step, index) => {
    const { apply, patch } = fields(given.steps?.[index] as Json);
    return mapFields(step, (action, body) => {
      if (action === "apply") return seeds.addTo(body, apply);
      if (action !== "patch") return body;
      return mapFields(body, (key, merge) =>
        key === "merge" ? seeds.addTo(merge, fields(patch).merge, fields(body)) : merge,
      );
    });
  });
  return mapFields(kept as Json, (key, value) => {
    if (key === "cluster") return cluster;
    return key === "steps" ? steps : value;
  }) as Part;
}

/** Follows each Deployment's template through a scenario, as it was given and as it is kept. */
class NameSeeds {
  readonly #templates = new Map<string, { given: Json; kept: Json }>();
  readonly #scenario: Partial<Scenario>;
  readonly #wasPlayed: boolean;
  #namesInSteps: Set<string> | undefined;

  constructor(scenario: Partial<Scenario>, wasPlayed: boolean) {
    this.#scenario = scenario;
    this.#wasPlayed = wasPlayed;
  }

  /** `kept` is an object, a list of them or, with a `target`, a patch. */
  addTo(kept: Json, given: Json | undefined, target?: Manifest): Json {
    if (Array.isArray(kept) && Array.isArray(given))
      return mapItems(kept, (item, index) => this.addTo(item, given[index]));
    if ((target ?? fields(kept)).kind !== "Deployment" || !isMapping(templateOf(kept))) return kept;

    const { name, namespace } = target ?? fields(fields(kept).metadata);
    const key = JSON.stringify([name, namespace || "default"]);
    const earlier = target && this.#templates.get(key);
    const template = {
      given: merged(earlier?.given, templateOf(given)),
      kept: merged(earlier?.kept, templateOf(kept)),
    };
    this.#templates.set(key, template);

    const seed = this.#seedFor(template);
    if (seed === undefined) return kept;
    const annotations = { [NAME_SEED]: String(BigInt.asIntN(64, seed)) };
    return merged(kept, { spec: { template: { metadata: { annotations } } } });
  }

  #seedFor({ given, kept }: { given: Json; kept: Json }): bigint | undefined {
    const { steps, clusterExpect } = this.#scenario;
    this.#namesInSteps ??= new Set(JSON.stringify([steps, clusterExpect]).match(GENERATED_NAME));
    if (!this.#wasPlayed && this.#namesInSteps.size === 0) return undefined;
    const seed = templateHashV1(given);
    if (seed === templateHashV1(kept)) return undefined;
    return this.#wasPlayed || this.#namesInSteps.has(nameFromHashV1(seed)) ? seed : undefined;
  }
}

function templateOf(deployment: Json | undefined): Json {
  return fields(fields(deployment).spec).template;
}

/** As a JSON merge patch, but a null stays: the hash passes over it. */
function merged(target: Json | undefined, patch: Json): Json {
  if (!isMapping(patch)) return patch;
  const entries = Object.entries(patch).map(([key, value]) => [
    key,
    merged(fields(target)[key], value),
  ]);
  return { ...fields(target), ...(Object.fromEntries(entries) as Manifest) };
}
