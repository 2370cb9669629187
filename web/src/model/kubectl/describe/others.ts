import type { Manifest } from "../../../engine/scenario.ts";
import { at, list, map, nameOf, namespaceOf, show, sortedEntries, text } from "../json.ts";
import { accessModes, quotaItems } from "../print/status.ts";
import { selectorText } from "../selectors.ts";
import {
  annotations,
  headed,
  identity,
  ifAny,
  listed,
  outline,
  tags,
  type Describer,
} from "./parts.ts";

export function describeAnything(object: Manifest): string[] {
  const { name, namespace, labels, annotations, ...metadata } = map(object, "metadata");
  return [...identity(object), ...tags(object), ...outline({ ...object, metadata })];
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
