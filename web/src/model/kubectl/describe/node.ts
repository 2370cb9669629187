import { taintText } from "../../actions/node-traits.ts";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { at, isFinished, keyOf, list, map, nameOf, namespaceOf, own, text } from "../json.ts";
import { age, longDate } from "../print/layout.ts";
import { formatQuantity, isBinary, parseQuantity } from "../print/quantity.ts";
import { isSidecar, nodeRoles } from "../print/status.ts";
import {
  amounts,
  created,
  headed,
  indent,
  listed,
  section,
  tags,
  type Surroundings,
} from "./parts.ts";

const SYSTEM_INFO = {
  "Machine ID": "machineID",
  "System UUID": "systemUUID",
  "Boot ID": "bootID",
  "Kernel Version": "kernelVersion",
  "OS Image": "osImage",
  "Operating System": "operatingSystem",
  Architecture: "architecture",
  "Container Runtime Version": "containerRuntimeVersion",
  "Kubelet Version": "kubeletVersion",
  "Kube-Proxy Version": "kubeProxyVersion",
};

export async function describeNode(node: Manifest, around: Surroundings): Promise<string[]> {
  const taints = list(node, "spec.taints").map((one) =>
    taintText({ key: text(one, "key"), value: text(one, "value"), effect: text(one, "effect") }),
  );
  const conditions = list(node, "status.conditions").map((one) => {
    const times = ["lastHeartbeatTime", "lastTransitionTime"].map((key) =>
      longDate(text(one, key)),
    );
    const cells = [text(one, "type"), text(one, "status"), ...times, text(one, "reason")];
    return [...cells.map((cell) => `${cell} `), text(one, "message")];
  });
  const titles = ["Type", "Status", "LastHeartbeatTime", "LastTransitionTime", "Reason", "Message"];
  return [
    `Name:\t${nameOf(node)}`,
    `Roles:\t${nodeRoles(node)}`,
    ...tags(node),
    created(node),
    ...listed("Taints", taints.sort()),
    `Unschedulable:\t${text(node, "spec.unschedulable", "false")}`,
    ...(conditions.length ? section("Conditions", headed(titles, conditions)) : []),
    "Addresses:",
    ...list(node, "status.addresses").map(
      (one) => `  ${text(one, "type")}:\t${text(one, "address")}`,
    ),
    ...section("Capacity", amounts(map(node, "status.capacity"))),
    ...section("Allocatable", amounts(map(node, "status.allocatable"))),
    "System Info:",
    ...Object.entries(SYSTEM_INFO).map(
      ([title, key]) => `  ${title}:\t${text(node, `status.nodeInfo.${key}`)}`,
    ),
    ...(await allocation(node, around)),
  ];
}

type Side = "requests" | "limits";

async function allocation(node: Manifest, { all, view, now }: Surroundings): Promise<string[]> {
  const pods = (await all("Pod")).filter(
    (pod) => at(pod, "spec.nodeName") === nameOf(node) && !isFinished(pod),
  );
  const seen = (await view()).pods.filter((pod) => pod.node === nameOf(node));
  const requests = new Map(seen.map((pod) => [pod.key, pod.requests]));
  const allocatable = map(node, "status.allocatable");

  const total = (among: Manifest[], side: Side, name: string) => {
    const amountOf = (pod: Manifest) =>
      side === "limits"
        ? limitOf(pod, name)
        : (requests.get(keyOf(pod))?.[name] ?? 0) / (name === "cpu" ? 1000 : 1);
    const amount = sum(among.map(amountOf));
    // A sum is written in the manner of its first term.
    const terms = among.flatMap((pod) => list(pod, "spec.containers"));
    const written = formatQuantity(
      amount,
      isBinary(terms.map((one) => given(one, side, name)).find(Boolean)),
    );
    const share = Math.floor((amount / parseQuantity(own(allocatable, name))) * 100);
    return name.includes("/") ? written : `${written} (${Number.isFinite(share) ? share : 0}%)`;
  };
  const both = (among: Manifest[], name: string) => [
    total(among, "requests", name),
    total(among, "limits", name),
  ];
  const usual = ["cpu", "memory", "ephemeral-storage"];
  const others = Object.keys(allocatable).filter((name) => ![...usual, "pods"].includes(name));
  const titles = ["CPU Requests", "CPU Limits", "Memory Requests", "Memory Limits"];
  const rows = pods.map((pod) => [
    namespaceOf(pod),
    nameOf(pod),
    ...["cpu", "memory"].flatMap((name) => both([pod], name)),
    age(text(pod, "metadata.creationTimestamp"), now),
  ]);
  // kubectl leaves an empty column after the name.
  const gap = (line: string) => line.replace(/^[^\t]*\t[^\t]*/, "$&\t");
  return [
    `Non-terminated Pods:\t(${pods.length} in total)`,
    ...indent(headed(["Namespace", "Name", ...titles, "Age"], rows).map(gap)),
    ...section("Allocated resources", [
      "(Total limits may be over 100 percent, i.e., overcommitted.)",
      ...headed(
        ["Resource", "Requests", "Limits"],
        [...usual, ...others.sort()].map((name) => [name, ...both(pods, name)]),
      ),
    ]),
  ];
}

function given(holder: Json, side: Side, name: string): Json | undefined {
  return own(map(holder, `resources.${side}`), name);
}

/** The scheduler ignores limits, so the engine has no figure for them. */
function limitOf(pod: Manifest, name: string): number {
  const limit = (holder: Json) => parseQuantity(given(holder, "limits", name));
  let [sidecars, peak] = [0, 0];
  for (const container of list(pod, "spec.initContainers")) {
    peak = Math.max(peak, sidecars + limit(container));
    if (isSidecar(container)) sidecars += limit(container);
  }
  const running = sidecars + sum(list(pod, "spec.containers").map(limit));
  const amount = limit(pod.spec) || Math.max(peak, running);
  return amount && amount + parseQuantity(own(map(pod, "spec.overhead"), name));
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
