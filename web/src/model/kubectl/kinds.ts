import type { Manifest } from "../../engine/scenario.ts";
import { nameOf, text } from "./json.ts";

export interface Kind {
  kind: string;
  apiVersion: string;
  plural: string;
  short?: string;
  namespaced: boolean;
}

const STORAGE = "storage.k8s.io/v1";
const DEVICES = "resource.k8s.io/v1";

/** The kinds that the engine models. */
export const KINDS: Kind[] = [
  namespaced("Pod", "v1", "po"),
  clusterWide("Node", "v1", "no"),
  clusterWide("Namespace", "v1", "ns"),
  namespaced("Event", "v1", "ev"),
  namespaced("Service", "v1", "svc"),
  namespaced("LimitRange", "v1", "limits"),
  namespaced("ReplicationController", "v1", "rc"),
  clusterWide("PersistentVolume", "v1", "pv"),
  namespaced("PersistentVolumeClaim", "v1", "pvc"),
  namespaced("Deployment", "apps/v1", "deploy"),
  namespaced("ReplicaSet", "apps/v1", "rs"),
  namespaced("StatefulSet", "apps/v1", "sts"),
  namespaced("DaemonSet", "apps/v1", "ds"),
  namespaced("Job", "batch/v1"),
  namespaced("PodDisruptionBudget", "policy/v1", "pdb"),
  clusterWide("PriorityClass", "scheduling.k8s.io/v1", "pc"),
  clusterWide("RuntimeClass", "node.k8s.io/v1"),
  clusterWide("StorageClass", STORAGE, "sc"),
  clusterWide("CSINode", STORAGE),
  clusterWide("CSIDriver", STORAGE),
  namespaced("CSIStorageCapacity", STORAGE),
  clusterWide("VolumeAttachment", STORAGE),
  clusterWide("DeviceClass", DEVICES),
  clusterWide("ResourceSlice", DEVICES),
  namespaced("ResourceClaim", DEVICES),
  namespaced("ResourceClaimTemplate", DEVICES),
  clusterWide("CustomResourceDefinition", "apiextensions.k8s.io/v1", "crd"),
];

/** What `all` stands for. */
export const ALL = ["po", "rc", "svc", "ds", "deploy", "rs", "sts", "jobs"];

/** By plural, singular or short name, in any case, with or without its group. */
export function findKind(word: string, among = KINDS): Kind | undefined {
  const [name, ...qualifiers] = word.toLowerCase().split(".");
  const group = qualifiers.join(".").replace(/^v\d\w*(\.|$)/, "");
  return among.find(
    (kind) =>
      [kind.plural, kind.kind.toLowerCase(), kind.short].includes(name) &&
      groupOf(kind).startsWith(group),
  );
}

export function kindOf(object: Manifest): Kind {
  const [kind, apiVersion] = [text(object, "kind"), text(object, "apiVersion")];
  const written = {
    ...namespaced(kind, apiVersion),
    namespaced: !!text(object, "metadata.namespace"),
  };
  return KINDS.find((one) => one.kind === kind && groupOf(one) === groupOf(written)) ?? written;
}

/** `deployment.apps`. */
export function singularName(kind: Kind): string {
  return [kind.kind.toLowerCase(), groupOf(kind)].filter(Boolean).join(".");
}

/** `deployments.apps "web"`, as the API server's messages have it. */
export function serverName(kind: Kind, name: string): string {
  return `${[kind.plural, groupOf(kind)].filter(Boolean).join(".")} "${name}"`;
}

/** `deployment.apps/web`. */
export function fullName(object: Manifest): string {
  return `${singularName(kindOf(object))}/${nameOf(object)}`;
}

function groupOf({ apiVersion }: Kind): string {
  return apiVersion.includes("/") ? apiVersion.split("/")[0] : "";
}

function namespaced(kind: string, apiVersion: string, short?: string): Kind {
  const plural = `${kind
    .toLowerCase()
    .replace(/s$/, "se")
    .replace(/(?<![aeiou])y$/, "ie")}s`;
  return { kind, apiVersion, plural, short, namespaced: true };
}

function clusterWide(kind: string, apiVersion: string, short?: string): Kind {
  return { ...namespaced(kind, apiVersion, short), namespaced: false };
}
