import type { Manifest } from "../../../engine/scenario.ts";
import { at, list, map, nameOf, namespaceOf, show, sortedEntries, text } from "../json.ts";
import { accessModes, quotaItems } from "../print/status.ts";
import { selectorText } from "../selectors.ts";
import {
  annotations,
  headed,
  identity,
  ifAny,
  indent,
  listed,
  outline,
  tags,
  type Describer,
} from "./parts.ts";

export function describeAnything(object: Manifest): string[] {
  const { name, namespace, labels, annotations, ...metadata } = map(object, "metadata");
  return [...identity(object), ...tags(object), ...outline({ ...object, metadata })];
}

const BOUNDS = {
  min: "Min",
  max: "Max",
  defaultRequest: "Default Request",
  default: "Default Limit",
  maxLimitRequestRatio: "Max Limit/Request Ratio",
};

function limitsOf(ranges: Manifest[]): string[] {
  const rows = ranges
    .flatMap((range) => list(range, "spec.limits"))
    .flatMap((limit) => {
      const bounds = Object.keys(BOUNDS).map((key) => map(limit, key));
      const names = [...new Set(bounds.flatMap(Object.keys))].sort();
      return names.map((name) => [
        text(limit, "type"),
        name,
        ...bounds.map((one) => show(one[name]) || "-"),
      ]);
    });
  return headed(["Type", "Resource", ...Object.values(BOUNDS)], rows);
}

export const OTHERS: Record<string, Describer> = {
  PodDisruptionBudget: (budget) => [
    ...identity(budget),
    ...ifAny("Min available", text(budget, "spec.minAvailable")),
    ...ifAny("Max unavailable", text(budget, "spec.maxUnavailable")),
    `Selector:\t${selectorText(at(budget, "spec.selector"))}`,
    "Status:",
    `    Allowed disruptions:\t${text(budget, "status.disruptionsAllowed", "0")}`,
    `    Current:\t${text(budget, "status.currentHealthy", "0")}`,
    `    Desired:\t${text(budget, "status.desiredHealthy", "0")}`,
    `    Total:\t${text(budget, "status.expectedPods", "0")}`,
  ],
  ResourceQuota: (quota) => [
    ...identity(quota),
    ...ifAny("Scopes", list(quota, "spec.scopes").map(show).sort().join(", ")),
    ...headed(["Resource", "Used", "Hard"], quotaItems(quota)),
  ],
  PriorityClass: (priority) => [
    `Name:\t${nameOf(priority)}`,
    `Value:\t${text(priority, "value", "0")}`,
    `GlobalDefault:\t${text(priority, "globalDefault", "false")}`,
    `PreemptionPolicy:\t${text(priority, "preemptionPolicy", "PreemptLowerPriority")}`,
    `Description:\t${text(priority, "description")}`,
    ...annotations(priority),
  ],
  LimitRange: (range) => [...identity(range), ...limitsOf([range])],
  async Namespace(namespace, { all }) {
    const inside = async (kind: string) =>
      (await all(kind)).filter((one) => namespaceOf(one) === nameOf(namespace));
    const [quotas, ranges] = await Promise.all(["ResourceQuota", "LimitRange"].map(inside));
    const usage = quotas.flatMap((quota) => [
      ...[`Name:\t${nameOf(quota)}`, "Resource\tUsed\tHard", "--------\t---\t---"],
      ...quotaItems(quota).map((item) => item.join("\t")),
    ]);
    const isLeaving = at(namespace, "metadata.deletionTimestamp");
    return [
      `Name:\t${nameOf(namespace)}`,
      ...tags(namespace),
      `Status:\t${isLeaving ? "Terminating" : "Active"}`,
      "",
      ...(quotas.length ? ["Resource Quotas", ...indent(usage)] : ["No resource quota."]),
      "",
      ...(ranges.length
        ? ["Resource Limits", ...indent(limitsOf(ranges), " ")]
        : ["No LimitRange resource."]),
    ];
  },
  ConfigMap: (settings) => [
    ...identity(settings),
    ...tags(settings),
    ...["", "Data", "===="],
    ...sortedEntries(map(settings, "data")).flatMap(([key, value]) => [
      `${key}:`,
      "----",
      show(value),
      "",
    ]),
    ...["", "BinaryData", "====", ""],
  ],
  Secret: (secret) => [
    ...identity(secret),
    ...tags(secret),
    ...["", `Type:\t${text(secret, "type", "Opaque")}`, "", "Data", "===="],
    ...sortedEntries(map(secret, "data")).map(
      ([key, value]) =>
        `${key}:\t${Math.floor(show(value).replace(/=+$/, "").length * 0.75)} bytes`,
    ),
  ],
  async PersistentVolumeClaim(claim, { all }) {
    const uses = (pod: Manifest) =>
      namespaceOf(pod) === namespaceOf(claim) &&
      list(pod, "spec.volumes").some(
        (one) => at(one, "persistentVolumeClaim.claimName") === nameOf(claim),
      );
    return [
      ...identity(claim),
      `StorageClass:\t${text(claim, "spec.storageClassName")}`,
      `Status:\t${text(claim, "status.phase", "Pending")}`,
      `Volume:\t${text(claim, "spec.volumeName")}`,
      ...tags(claim),
      `Finalizers:\t[${list(claim, "metadata.finalizers").map(show).join(" ")}]`,
      `Capacity:\t${text(claim, "status.capacity.storage")}`,
      `Access Modes:\t${accessModes(claim, "status.accessModes")}`,
      `VolumeMode:\t${text(claim, "spec.volumeMode", "Filesystem")}`,
      ...listed("Used By", (await all("Pod")).filter(uses).map(nameOf)),
    ];
  },
};
