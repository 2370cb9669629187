// Takes out of a dump what is bulky and what no scheduler, controller or kubelet here reads.
import type { Json } from "../engine/scenario.ts";
import { isMapping, mapFields, mapItems } from "./values.ts";

const words = (text: string) => new Set(text.split(/\s+/));

// What goes is listed, not what stays, so that a newer cluster's fields still get their warning.
const OF_SPEC = words(`automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks
  ephemeralContainers hostAliases imagePullSecrets securityContext serviceAccount serviceAccountName`);
const OF_CONTAINER = words(`args command env envFrom imagePullPolicy lifecycle livenessProbe
  readinessProbe securityContext startupProbe terminationMessagePath terminationMessagePolicy
  volumeDevices volumeMounts workingDir`);
const OF_VOLUME = words("configMap downwardAPI emptyDir projected secret");
const OF_STATUS = words("ephemeralContainerStatuses hostIP hostIPs podIP podIPs");
const OF_CONDITION = words("lastProbeTime lastTransitionTime observedGeneration");
const IN_CONTAINER_STATUS = words("name resources allocatedResources");
const IDENTITY = words("apiVersion kind metadata");

/** An API group that is not Kubernetes' own has a domain, and not k8s.io. */
const CUSTOM_GROUP = /^[^/]*\.[^/]*(?<!\.k8s\.io)\//;

/** The bulky ones among the kinds that the engine keeps only by name. */
const UNREAD_KINDS = words("ControllerRevision Endpoints EndpointSlice Event");

/** Of these and of a custom resource only the name and labels count, and the rest may be private. */
export function pareUnread(object: Json): Json {
  if (!isMapping(object) || typeof object.apiVersion !== "string") return object;
  const isUnread = UNREAD_KINDS.has(object.kind as string) || CUSTOM_GROUP.test(object.apiVersion);
  return isUnread && !("items" in object) ? only(object, IDENTITY) : object;
}

/** A pod that a cluster has placed only takes up room. Any other object is returned as it is. */
export function parePlacedPod(object: Json): Json {
  if (!isMapping(object) || (object.kind ?? "Pod") !== "Pod") return object;
  const { metadata, spec } = object;
  if (!isMapping(metadata) || !metadata.uid || !isMapping(spec) || !spec.nodeName) return object;
  if (!spec.containers) return object;
  return mapFields(object, (part, value) =>
    part === "spec" ? pareSpec(value) : part === "status" ? pareStatus(value) : value,
  );
}

function pareSpec(spec: Json): Json {
  return mapFields(spec, (key, value) => {
    if (key === "containers" || key === "initContainers")
      return mapItems(value, (container) => without(container, OF_CONTAINER));
    if (key === "volumes") return mapItems(value, (volume) => without(volume, OF_VOLUME));
    return OF_SPEC.has(key) ? undefined : value;
  });
}

function pareStatus(status: Json): Json {
  return mapFields(status, (key, value) => {
    if (key === "containerStatuses" || key === "initContainerStatuses")
      return mapItems(value, pareContainerStatus);
    if (key === "conditions") return mapItems(value, (each) => without(each, OF_CONDITION));
    return OF_STATUS.has(key) ? undefined : value;
  });
}

function pareContainerStatus(status: Json): Json {
  return mapFields(status, (key, value) => {
    if (key !== "state") return IN_CONTAINER_STATUS.has(key) ? value : undefined;
    // It tells why a pod that has a node has not started.
    const waiting = isMapping(value) ? value.waiting : undefined;
    return isMapping(waiting) && waiting.reason
      ? { waiting: { reason: waiting.reason } }
      : undefined;
  });
}

function without(value: Json, keys: Set<string>): Json {
  return mapFields(value, (key, field) => (keys.has(key) ? undefined : field));
}

function only(value: Json, keys: Set<string>): Json {
  return mapFields(value, (key, field) => (keys.has(key) ? field : undefined));
}
