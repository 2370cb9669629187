import type { Json, Manifest } from "../../../engine/scenario.ts";
import { fields } from "../../../input/values.ts";
import { at, isFinished, list, map, show, sortedEntries, text } from "../json.ts";
import { longDate } from "../print/layout.ts";
import { parseQuantity } from "../print/quantity.ts";
import { containerStatuses } from "../print/status.ts";
import { pairs, selectorText } from "../selectors.ts";
import { amounts, annotations, controlledBy, identity, ifAny, indent } from "./parts.ts";
import { listed, outline, section, tags } from "./parts.ts";

export function describePod(pod: Manifest): string[] {
  const spec = map(pod, "spec");
  const [node, started] = [text(spec, "nodeName"), text(pod, "status.startTime")];
  const leaving = at(pod, "metadata.deletionTimestamp") && !isFinished(pod);
  const conditions = list(pod, "status.conditions").map(
    (condition) => `${text(condition, "type")} \t${text(condition, "status")}`,
  );
  const addresses = list(pod, "status.podIPs").map((ip) => `IP:\t${text(ip, "ip")}`);
  return [
    ...identity(pod),
    `Priority:\t${text(spec, "priority", "0")}`,
    ...ifAny("Priority Class Name", text(spec, "priorityClassName")),
    ...ifAny("Runtime Class Name", text(spec, "runtimeClassName")),
    ...ifAny("Service Account", text(spec, "serviceAccountName")),
    `Node:\t${node ? `${node}/${text(pod, "status.hostIP")}` : "<none>"}`,
    ...ifAny("Start Time", started && longDate(started)),
    ...tags(pod),
    `Status:\t${leaving ? "Terminating" : text(pod, "status.phase")}`,
    ...ifAny("Reason", text(pod, "status.reason")),
    ...ifAny("Message", text(pod, "status.message")),
    `IP:\t${text(pod, "status.podIP")}`,
    ...section("IPs", addresses),
    ...controlledBy(pod),
    ...ifAny("NominatedNodeName", text(pod, "status.nominatedNodeName")),
    ...containers(spec, containerStatuses(pod), "  "),
    ...(conditions.length ? section("Conditions", ["Type\tStatus", ...conditions]) : []),
    ...volumes(spec, "  "),
    `QoS Class:\t${text(pod, "status.qosClass") || qualityOfService(spec)}`,
    ...placement(spec),
    ...spread(spec),
    ...schedulingGroup(spec),
  ];
}

export function describeTemplate(workload: Manifest): string[] {
  const template = map(workload, "spec.template");
  const spec = map(template, "spec");
  return section("Pod Template", [
    ...listed("Labels", pairs(map(template, "metadata.labels"))),
    ...(at(template, "metadata.annotations") ? annotations(template) : []),
    ...ifAny("Service Account", text(spec, "serviceAccountName")),
    ...containers(spec, [], " "),
    ...volumes(spec, " "),
    ...spread(spec),
    ...ifAny("Priority Class Name", text(spec, "priorityClassName")),
    ...placement(spec),
    ...schedulingGroup(spec),
  ]);
}

function schedulingGroup(spec: Manifest): string[] {
  const name = text(spec, "schedulingGroup.podGroupName");
  return name ? section("SchedulingGroup", [`PodGroupName:\t${name}`]) : [];
}

function containers(spec: Manifest, statuses: Json[], by: string): string[] {
  const group = (title: string, key: string) => {
    const lines = list(spec, key).flatMap((one) => {
      const status = statuses.find((candidate) => at(candidate, "name") === at(one, "name"));
      return [`${by}${text(one, "name")}:`, ...indent(container(one, status), by + by)];
    });
    return lines.length ? [`${title}:`, ...lines] : [];
  };
  return [...group("Init Containers", "initContainers"), ...group("Containers", "containers")];
}

function container(spec: Json, status: Json | undefined): string[] {
  const ports = (title: string, key: string) => {
    const all = list(spec, "ports").map(
      (p) => `${text(p, key, "0")}/${text(p, "protocol", "TCP")}`,
    );
    return `${title}${all.length > 1 ? "s" : ""}:\t${all.join(", ") || "<none>"}`;
  };
  const optional = (title: string, lines: string[]) => (lines.length ? section(title, lines) : []);
  const words = (key: string) => list(spec, key).flatMap((word) => show(word).split("\n"));
  const variables = list(spec, "env").map(
    (one) => `${text(one, "name")}:\t${text(one, "value") || text(one, "valueFrom")}`,
  );
  const mounts = list(spec, "volumeMounts").map(
    (one) =>
      `${text(one, "mountPath")} from ${text(one, "name")} (${at(one, "readOnly") ? "ro" : "rw"})`,
  );
  return [
    ...(status ? [`Container ID:\t${text(status, "containerID")}`] : []),
    `Image:\t${text(spec, "image")}`,
    ...(status ? [`Image ID:\t${text(status, "imageID")}`] : []),
    ports("Port", "containerPort"),
    ports("Host Port", "hostPort"),
    ...optional("Command", words("command")),
    ...optional("Args", words("args")),
    ...(status ? state(status) : []),
    ...optional("Limits", amounts(map(spec, "resources.limits"))),
    ...optional("Requests", amounts(map(spec, "resources.requests"))),
    ...section("Environment", variables),
    ...section("Mounts", mounts.sort()),
  ];
}

function state(status: Json): string[] {
  const [name, details] = Object.entries(map(status, "state"))[0] ?? ["waiting", {}];
  return [
    `State:\t${name[0].toUpperCase()}${name.slice(1)}`,
    ...ifAny("  Reason", text(details, "reason")),
    ...ifAny("  Exit Code", text(details, "exitCode")),
    ...ifAny("  Started", name === "waiting" ? "" : longDate(text(details, "startedAt"))),
    `Ready:\t${at(status, "ready") ? "True" : "False"}`,
    `Restart Count:\t${text(status, "restartCount", "0")}`,
  ];
}

function volumes(spec: Manifest, by: string): string[] {
  const lines = list(spec, "volumes").flatMap((volume) => {
    const { name, ...sources } = fields(volume);
    const details = sortedEntries(sources).flatMap(([type, source]) => [
      `Type:\t${type[0].toUpperCase()}${type.slice(1)}`,
      ...outline(fields(source)),
    ]);
    return [`${show(name)}:`, ...indent(details, by)];
  });
  return section("Volumes", lines, by);
}

function placement(spec: Manifest): string[] {
  const tolerations = list(spec, "tolerations").map((one) => {
    const [value, effect, seconds] = ["value", "effect", "tolerationSeconds"].map((key) =>
      text(one, key),
    );
    const taint = `${text(one, "key")}${value && `=${value}`}${effect && `:${effect}`}`;
    const exists = at(one, "operator") === "Exists" && !value;
    return [taint, exists && "op=Exists", seconds && `for ${seconds}s`].filter(Boolean).join(" ");
  });
  return [
    ...listed("Node-Selectors", pairs(map(spec, "nodeSelector"))),
    ...listed("Tolerations", tolerations.sort()),
  ];
}

function spread(spec: Manifest): string[] {
  const constraints = list(spec, "topologySpreadConstraints").map((one) => {
    const rule = `${text(one, "topologyKey")}:${text(one, "whenUnsatisfiable")}`;
    const selector = at(one, "labelSelector");
    const scope = selector ? ` for selector ${selectorText(selector)}` : "";
    return `${rule} when max skew ${text(one, "maxSkew")} is exceeded${scope}`;
  });
  return constraints.length ? listed("Topology Spread Constraints", constraints.sort()) : [];
}

function qualityOfService(spec: Manifest): string {
  const holders = spec.resources
    ? [spec]
    : [...list(spec, "initContainers"), ...list(spec, "containers")];
  const sizes = holders.flatMap((holder) =>
    ["cpu", "memory"].map((name) =>
      ["requests", "limits"].map((side) => parseQuantity(at(holder, `resources.${side}.${name}`))),
    ),
  );
  if (!sizes.flat().some(Boolean)) return "BestEffort";
  return sizes.every(([request, limit]) => limit && request === limit) ? "Guaranteed" : "Burstable";
}
