// How format v1 names a Deployment's pods. It must not change, whatever the engine does.
import { fnv1a } from "../../base/hash.ts";
import { unwrapExactIntegers } from "../../engine/exact-integer.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields, isMapping, mapFields, mapItems, sortedJson } from "../values.ts";

const UNHASHED = /^(env|command|args|lifecycle|(liveness|readiness|startup)Probe)$/;
const USUAL: Manifest = {
  ...{ dnsPolicy: "ClusterFirst", schedulerName: "default-scheduler", protocol: "TCP" },
  ...{ terminationGracePeriodSeconds: 30, terminationMessagePath: "/dev/termination-log" },
  ...{ terminationMessagePolicy: "File", imagePullPolicy: "IfNotPresent", scheme: "HTTP" },
  ...{ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  ...{ defaultMode: 420, apiVersion: "v1", service: "" },
};

export function templateHashV1(template: Json): bigint {
  const { metadata, spec } = fields(template);
  const hashed = mapFields(spec ?? null, (key, value) => {
    if (key === "restartPolicy" && value === "Always") return null;
    if (key === "serviceAccount" && value === fields(spec).serviceAccountName) return null;
    if (key !== "containers" && key !== "initContainers") return value;
    return mapItems(value, (one) => mapFields(one, (at, it) => (UNHASHED.test(at) ? null : it)));
  });
  const labels = { ...fields(fields(metadata).labels), "pod-template-hash": null };
  const own = { ...fields(metadata), annotations: null, labels };
  return fnv1a(unwrapExactIntegers(sortedJson(withoutUsual({ metadata: own, spec: hashed }))));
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
export function nameFromHashV1(seed: bigint): string {
  let bits = BigInt.asUintN(64, seed + 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  bits ^= bits >> 31n;
  const letter = (_: unknown, place: number) =>
    "bcdfghjklmnpqrstvwxz2456789"[Number((bits / 27n ** BigInt(place)) % 27n)];
  return Array.from({ length: 10 }, letter).join("");
}
