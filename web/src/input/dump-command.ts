// The one command that the docs, the page, the help and error messages give for dumping a cluster.

const KINDS = [
  "nodes,pods,namespaces,priorityclasses,runtimeclasses,limitranges,resourcequotas,pdb,services",
  "deployments,replicasets,statefulsets,daemonsets,jobs,rc",
  "pvc,pv,storageclasses,csinodes,csidrivers,csistoragecapacities,volumeattachments",
].join(",");

/** kubectl fetches nothing if one kind is not served, and before 1.34 most clusters lack these. */
const DEVICE_KINDS =
  "$(kubectl api-resources --api-group=resource.k8s.io -o name | sed 's/^/,/' | tr -d '\\n')";

/** For a POSIX shell. It prints every object that can change an answer. */
export const PRINT_DUMP = `kubectl get ${KINDS}${DEVICE_KINDS} -A -o json`;
export const SAVE_DUMP = `${PRINT_DUMP} > dump.json`;
