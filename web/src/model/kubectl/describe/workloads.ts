import type { Manifest } from "../../../engine/scenario.ts";
import { at, list, map, nameOf, text } from "../json.ts";
import { labelsText, selectorText } from "../selectors.ts";
import { controlledBy, created, headed, identity, isOwnedBy, plainSelector } from "./parts.ts";
import { section, tags, type Describer, type Surroundings } from "./parts.ts";
import { describeTemplate } from "./pod.ts";

const desired = (workload: Manifest) => text(workload, "spec.replicas", "1");
const count = (workload: Manifest, key: string) => text(workload, `status.${key}`, "0");

function selector(workload: Manifest): string {
  const plain = workload.kind === "ReplicationController";
  return `Selector:\t${plain ? plainSelector(workload) : selectorText(at(workload, "spec.selector"))}`;
}

async function podsStatus(workload: Manifest, { all }: Surroundings): Promise<string> {
  const pods = (await all("Pod")).filter(isOwnedBy(workload));
  const counts = ["Running", "Pending", "Succeeded", "Failed"].map((phase) => {
    const { length } = pods.filter((pod) => at(pod, "status.phase") === phase);
    return `${length} ${phase === "Pending" ? "Waiting" : phase}`;
  });
  return `Pods Status:\t${counts.join(" / ")}`;
}

function conditions(workload: Manifest): string[] {
  const rows = list(workload, "status.conditions").map((condition) =>
    ["type", "status", "reason"].map((key) => text(condition, key)),
  );
  return rows.length ? section("Conditions", headed(["Type", "Status", "Reason"], rows)) : [];
}

const deployment: Describer = async (one, { all }) => {
  const strategy = text(one, "spec.strategy.type", "RollingUpdate");
  const limit = (key: string) => text(one, `spec.strategy.rollingUpdate.${key}`, "25%");
  const replicas = [
    `${desired(one)} desired`,
    `${count(one, "updatedReplicas")} updated`,
    `${count(one, "replicas")} total`,
    `${count(one, "availableReplicas")} available`,
    `${count(one, "unavailableReplicas")} unavailable`,
  ];
  const revision = (set: Manifest) =>
    Number(map(set, "metadata.annotations")["deployment.kubernetes.io/revision"] ?? 0);
  const sets = (await all("ReplicaSet"))
    .filter(isOwnedBy(one))
    .sort((a, b) => revision(a) - revision(b))
    .map((set) => `${nameOf(set)} (${count(set, "replicas")}/${desired(set)} replicas created)`);
  return [
    ...identity(one),
    created(one),
    ...tags(one),
    selector(one),
    `Replicas:\t${replicas.join(" | ")}`,
    `StrategyType:\t${strategy}`,
    `MinReadySeconds:\t${text(one, "spec.minReadySeconds", "0")}`,
    ...(strategy === "RollingUpdate"
      ? [
          `RollingUpdateStrategy:\t${limit("maxUnavailable")} max unavailable, ${limit("maxSurge")} max surge`,
        ]
      : []),
    ...describeTemplate(one),
    ...conditions(one),
    ...(sets.length
      ? [
          `OldReplicaSets:\t${sets.slice(0, -1).join(", ") || "<none>"}`,
          `NewReplicaSet:\t${sets.at(-1)}`,
        ]
      : []),
  ];
};

const replicaSet: Describer = async (one, around) => [
  ...identity(one),
  selector(one),
  ...tags(one),
  ...controlledBy(one),
  `Replicas:\t${count(one, "replicas")} current / ${desired(one)} desired`,
  await podsStatus(one, around),
  ...describeTemplate(one),
  ...conditions(one),
];

const statefulSet: Describer = async (one, around) => {
  const strategy = text(one, "spec.updateStrategy.type", "RollingUpdate");
  const partition = text(one, "spec.updateStrategy.rollingUpdate.partition", "0");
  const claims = list(one, "spec.volumeClaimTemplates").flatMap((claim) => [
    `Name:\t${nameOf(claim)}`,
    `StorageClass:\t${text(claim, "spec.storageClassName")}`,
    `Capacity:\t${text(claim, "spec.resources.requests.storage")}`,
  ]);
  return [
    ...identity(one),
    created(one),
    selector(one),
    ...tags(one),
    `Replicas:\t${desired(one)} desired | ${count(one, "replicas")} total`,
    `Update Strategy:\t${strategy}`,
    ...(strategy === "RollingUpdate" ? [`  Partition:\t${partition}`] : []),
    await podsStatus(one, around),
    ...describeTemplate(one),
    ...section("Volume Claims", claims),
  ];
};

const daemonSet: Describer = async (one, around) => [
  ...identity(one),
  selector(one),
  `Node-Selector:\t${labelsText(map(one, "spec.template.spec.nodeSelector"))}`,
  ...tags(one),
  `Desired Number of Nodes Scheduled: ${count(one, "desiredNumberScheduled")}`,
  `Current Number of Nodes Scheduled: ${count(one, "currentNumberScheduled")}`,
  `Number of Nodes Scheduled with Up-to-date Pods: ${count(one, "updatedNumberScheduled")}`,
  `Number of Nodes Scheduled with Available Pods: ${count(one, "numberAvailable")}`,
  `Number of Nodes Misscheduled: ${count(one, "numberMisscheduled")}`,
  await podsStatus(one, around),
  ...describeTemplate(one),
];

const job: Describer = (one) => [
  ...identity(one),
  selector(one),
  ...tags(one),
  ...controlledBy(one),
  `Parallelism:\t${text(one, "spec.parallelism", "1")}`,
  `Completions:\t${text(one, "spec.completions", at(one, "spec.parallelism") ? "<unset>" : "1")}`,
  `Completion Mode:\t${text(one, "spec.completionMode", "NonIndexed")}`,
  `Suspend:\t${text(one, "spec.suspend", "false")}`,
  `Backoff Limit:\t${text(one, "spec.backoffLimit", "6")}`,
  `Pods Statuses:\t${count(one, "active")} Active / ${count(one, "succeeded")} Succeeded / ${count(one, "failed")} Failed`,
  ...describeTemplate(one),
];

export const WORKLOADS: Record<string, Describer> = {
  Deployment: deployment,
  ReplicaSet: replicaSet,
  ReplicationController: replicaSet,
  StatefulSet: statefulSet,
  DaemonSet: daemonSet,
  Job: job,
};
