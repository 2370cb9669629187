// Objects that linger, return or are out of the ordinary.
import { HOSTNAME, LABELS, ZONE } from "./nodes.mjs";

/** Deleting such a pod leaves it terminating. */
export function lingering(_, pod) {
  pod.metadata.finalizers = ["example.com/keep"];
}

export function terminatePod(draft) {
  const pod = draft.any(
    "Pod",
    ({ metadata }) => metadata.finalizers && !metadata.deletionTimestamp,
  );
  if (!pod) return;
  const { name, namespace } = pod.metadata;
  draft.scenario.steps.push({ delete: { kind: "Pod", name, namespace } });
  pod.metadata.deletionTimestamp = "set";
}

export function releasePod(draft) {
  const pod = draft.any("Pod", ({ metadata }) => metadata.deletionTimestamp);
  if (!pod) return;
  draft.patch(pod, { metadata: { finalizers: null } });
  draft.forget(pod);
}

/** The pod names a node that may be yet to come. */
export function earlyArrival({ random }, pod) {
  if (pod.spec.nodeName) pod.spec.nodeName = `node-${random.int(4, 7)}`;
}

/** The node leaves and comes back under its name, where its pods still are. */
export function replaceNode(draft) {
  const node = draft.any("Node");
  const { apiVersion, kind, metadata, ...fields } = node;
  draft.delete(node);
  draft.add(apiVersion, kind, metadata, fields);
}

export function unusualLabels({ random }, { metadata: { labels } }) {
  Object.assign(
    labels,
    random.pick([
      { [HOSTNAME]: undefined },
      { [HOSTNAME]: "shared-host" },
      { [ZONE]: "" },
      { [ZONE]: undefined, "failure-domain.beta.kubernetes.io/zone": random.pick(LABELS[ZONE]) },
      { "topology.kubernetes.io/region": random.pick(["us", "eu"]) },
    ]),
  );
}

export function sparseResources({ random }, node) {
  Object.assign(
    node.status.allocatable,
    random.pick([{ memory: undefined }, { cpu: "0" }, { pods: undefined }, { cpu: "900m" }]),
  );
}

/** Nodes disagree on an image's size, and know it by several names. */
export function conflictingImages({ random }, node) {
  node.status.images = random.some(["app:1", "model:latest", "proxy:2"], 1, 2).map((name) => ({
    names: [`mirror.example.com/${name}`, name],
    sizeBytes: random.int(100, 2000) * 1e6,
  }));
}

export function unlabelled(_, pod) {
  pod.metadata.labels = {};
}
