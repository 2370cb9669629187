// What administrators set: priority classes, disruption budgets, limit ranges and runtime classes.
import { TAINT_KEYS } from "./nodes.mjs";
import { podSelector } from "./placement.mjs";

const SHARED_CLASSES = { low: -10, normal: 100, high: 500 };
const OWN_CLASSES = 9;

function addPriorityClass(draft, name, fields) {
  draft.add("scheduling.k8s.io/v1", "PriorityClass", name, fields);
}

export function addPriorityClasses(draft) {
  const { random } = draft;
  for (const [name, value] of Object.entries(SHARED_CLASSES))
    addPriorityClass(draft, name, {
      value,
      globalDefault: random.maybe(name === "normal" ? 0.3 : 0, true),
    });
  for (let rank = 1; rank <= OWN_CLASSES; rank++) {
    addPriorityClass(draft, `rank-${rank}`, {
      value: random.int(0, 12) * 100 + rank,
      preemptionPolicy: random.maybe(0.12, "Never"),
    });
  }
}

/** A pod bound during the run has no start time to order it among equals, so each gets a priority of its own. */
export function prioritised(draft, pod) {
  if (pod.spec.nodeName)
    pod.spec.priorityClassName = draft.random.pick([
      undefined,
      "low",
      ...Object.keys(SHARED_CLASSES),
    ]);
  else pod.spec.priorityClassName = `rank-${1 + (draft.serial("rank") % OWN_CLASSES)}`;
}

export function addBudgets(draft) {
  const { random } = draft;
  random.times(1, 3, () => {
    const status = {
      disruptionsAllowed: random.pick([0, 0, 1, 2]),
      currentHealthy: 3,
      desiredHealthy: 1,
      expectedPods: 3,
    };
    draft.add("policy/v1", "PodDisruptionBudget", draft.name("budget"), {
      spec: { minAvailable: 1, selector: podSelector(random) },
      status,
    });
  });
}

export function addLimitRange(draft) {
  const { random } = draft;
  const limits = random.pick([
    { default: { cpu: "4", memory: "6Gi" } },
    {
      defaultRequest: {
        cpu: `${random.int(2, 20) * 100}m`,
        memory: `${random.int(2, 20) * 100}Mi`,
      },
    },
    { max: { cpu: "2500m" }, min: { memory: "100Mi" } },
    { default: { memory: "4Gi" }, defaultRequest: { cpu: "700m", memory: "1Gi" } },
    { min: { cpu: "100m" }, max: { memory: "5Gi" }, defaultRequest: { memory: "900Mi" } },
  ]);
  draft.add("v1", "LimitRange", "limits", { spec: { limits: [{ type: "Container", ...limits }] } });
}

export function addRuntimeClasses(draft) {
  const { random } = draft;
  for (const name of ["kata", "gvisor"]) {
    draft.add("node.k8s.io/v1", "RuntimeClass", name, {
      handler: name,
      overhead: random.maybe(0.8, {
        podFixed: {
          cpu: random.maybe(0.8, `${random.int(1, 15) * 100}m`),
          memory: `${random.int(1, 15) * 100}Mi`,
        },
      }),
      scheduling: random.maybe(0.6, {
        nodeSelector: random.maybe(0.6, { disk: "ssd" }),
        tolerations: random.maybe(0.6, [{ key: random.pick(TAINT_KEYS), operator: "Exists" }]),
      }),
    });
  }
}

export function sandboxed(draft, pod) {
  pod.spec.runtimeClassName = draft.any("RuntimeClass")?.metadata.name;
}

export function changeBudget(draft) {
  const { random } = draft;
  const name = draft.any("Pod")?.metadata.name;
  const disruptedPods = name && random.maybe(0.4, { [name]: "2025-01-02T00:00:00Z" });
  draft.patch(draft.any("PodDisruptionBudget"), {
    status: { disruptionsAllowed: random.int(0, 2), disruptedPods },
  });
}

/** A nomination that something other than the scheduler sets or clears. */
export function nominate(draft) {
  const pod = draft.any("Pod", ({ spec }) => !spec.nodeName);
  const nominatedNodeName = draft.random.chance(0.75) ? draft.any("Node").metadata.name : null;
  if (pod) draft.patch(pod, { status: { nominatedNodeName } });
}
