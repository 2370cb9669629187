// Stored scenarios name pods that a Deployment made, such as web-5x8k2vq7bd-c4n9z. In format v1 the
// middle part is a hash of fields that are not kept, so the template carries that hash instead.
import { unwrapExactIntegers } from "../engine/exact-integer.ts";
import type { Json, Manifest, Scenario } from "../engine/scenario.ts";
import { fields, isMapping, mapFields, mapItems, sortedJson } from "./values.ts";

const NAME_SEED = "schedscope.dev/name-seed";
export const GENERATED_NAME = /\b[b-df-hj-np-tv-xz24-9]{10}\b/;

/**
 * `kept` is what is left of `given`. Unless `always`, a template gains the hash only if the scenario
 * spells out the name that follows from it, so that the hash tells nothing new.
 */
export function withFormerNames<Part extends Partial<Scenario>>(
  given: Part,
  kept: Part,
  always: boolean,
): Part {
  if (kept === given) return kept;
  const spelt = JSON.stringify([kept.steps, kept.clusterExpect]);
  if (!always && !GENERATED_NAME.test(spelt)) return kept;

  const templates = new Map<string, [Json, Json]>();
  /** `after` is a Deployment or, with a `target`, a patch of one. */
  const seeded = (before: Json | undefined, after: Json, target?: Manifest): Json => {
    if (Array.isArray(after) && Array.isArray(before))
      return after.map((item, index) => seeded(before[index], item));
    const changes = [before, after].map((object) => fields(fields(object).spec).template);
    if ((target ?? fields(after)).kind !== "Deployment" || !changes.every(isMapping)) return after;
    const { name, namespace } = target ?? fields(fields(after).metadata);
    const key = JSON.stringify([name, namespace || "default"]);
    const earlier = (target && templates.get(key)) ?? [];
    const [whole, left] = changes.map((change, side) => merged(earlier[side], change));
    templates.set(key, [whole, left]);
    const seed = hashOf(whole);
    if (seed === hashOf(left) || !(always || spelt.includes(nameFrom(seed)))) return after;
    const annotations = { [NAME_SEED]: String(BigInt.asIntN(64, seed)) };
    return merged(after, { spec: { template: { metadata: { annotations } } } });
  };
  const cluster = seeded(given.cluster, kept.cluster ?? null);
  return mapFields(kept as Json, (key, value) => {
    if (key === "cluster") return cluster;
    if (key !== "steps") return value;
    let index = 0;
    return mapItems(value, (step) => {
      const { apply, patch } = fields(given.steps?.[index++] as Json);
      return mapFields(step, (action, body) => {
        if (action === "apply") return seeded(apply, body);
        if (action !== "patch") return body;
        return mapFields(body, (field, merge) =>
          field === "merge" ? seeded(fields(patch).merge, merge, fields(body)) : merge,
        );
      });
    });
  }) as Part;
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

// The rest is the hash as format v1 has it. It must not change, whatever the engine does.
const UNHASHED = /^(env|command|args|lifecycle|(liveness|readiness|startup)Probe)$/;
const USUAL: Manifest = {
  ...{ dnsPolicy: "ClusterFirst", schedulerName: "default-scheduler", protocol: "TCP" },
  ...{ terminationGracePeriodSeconds: 30, terminationMessagePath: "/dev/termination-log" },
  ...{ terminationMessagePolicy: "File", imagePullPolicy: "IfNotPresent", scheme: "HTTP" },
  ...{ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  ...{ defaultMode: 420, apiVersion: "v1", service: "" },
};

function hashOf(template: Json): bigint {
  const { metadata, spec } = fields(template);
  const hashed = mapFields(spec ?? null, (key, value) => {
    if (key === "restartPolicy" && value === "Always") return null;
    if (key === "serviceAccount" && value === fields(spec).serviceAccountName) return null;
    if (key !== "containers" && key !== "initContainers") return value;
    return mapItems(value, (one) => mapFields(one, (at, it) => (UNHASHED.test(at) ? null : it)));
  });
  const own = merged(metadata, { annotations: null, labels: { "pod-template-hash": null } });
  const text = unwrapExactIntegers(sortedJson(withoutUsual({ metadata: own, spec: hashed })));
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}

function withoutUsual(value: Json): Json {
  return mapFields(mapItems(value, withoutUsual), (key, field) => {
    const left = withoutUsual(field);
    if (/(?<!^node)Selector$/.test(key) && isMapping(left)) return left;
    const isEmpty = typeof left === "object" && Object.keys(left ?? {}).length === 0;
    return isEmpty || left === USUAL[key] ? undefined : left;
  });
}

/** One round of SplitMix64, in the letters of generated names. */
function nameFrom(seed: bigint): string {
  let bits = BigInt.asUintN(64, seed + 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  bits ^= bits >> 31n;
  const letter = (_: unknown, place: number) =>
    "bcdfghjklmnpqrstvwxz2456789"[Number((bits / 27n ** BigInt(place)) % 27n)];
  return Array.from({ length: 10 }, letter).join("");
}
