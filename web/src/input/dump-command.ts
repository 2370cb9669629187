// The one command that the docs, the page, the help and error messages give for dumping a cluster.

export const KINDS = [
  "nodes,pods,namespaces,priorityclasses,runtimeclasses,limitranges,resourcequotas,pdb,services",
  "deployments,replicasets,statefulsets,daemonsets,jobs,rc,events",
  "pvc,pv,storageclasses,csinodes,csidrivers,csistoragecapacities,volumeattachments",
].join(",");

/** kubectl fetches nothing if one kind is not served, and many clusters lack these groups. */
export const OPTIONAL_GROUPS = [
  "resource.k8s.io",
  "scheduling.k8s.io --namespaced",
  "karpenter.sh",
];
const IF_SERVED = OPTIONAL_GROUPS.map(
  (group) => `kubectl api-resources --api-group=${group} -o name;`,
).join(" ");
const OTHER_KINDS = `$({ ${IF_SERVED} } | sed 's/^/,/' | tr -d '\\n')`;

/** A call of its own, so that no other ConfigMap is fetched. Without it, the list is empty. */
export const AUTOSCALER_STATUS =
  "configmaps --field-selector metadata.name=cluster-autoscaler-status";

/** For a POSIX shell. It prints every object that can change an answer. */
export const PRINT_DUMP = `{ kubectl get ${KINDS}${OTHER_KINDS} -A -o json && kubectl get ${AUTOSCALER_STATUS} -A -o json; }`;
export const SAVE_DUMP = `${PRINT_DUMP} > dump.json`;
