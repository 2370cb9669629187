// A story is a scenario's `cluster`, `clusterWait` and `steps`, and may add:
//   exactNodes  true if no tie decides where a pod goes, so that nodes are compared by name
//   watch       what else to compare: "range", "order", "conditions" and "events"; see sight.mjs
//   quiet       the milliseconds without a change to a pod that end a real step; 2500 if absent
import daemonSets from "./stories/daemon-sets.mjs";
import deployments from "./stories/deployments.mjs";
import disruptions from "./stories/disruptions.mjs";
import jobs from "./stories/jobs.mjs";
import quotas from "./stories/quotas.mjs";
import readiness from "./stories/readiness.mjs";
import statefulSets from "./stories/stateful-sets.mjs";

export const stories = {
  ...deployments,
  ...statefulSets,
  ...daemonSets,
  ...jobs,
  ...disruptions,
  ...quotas,
  ...readiness,
};
