// What the fields that affect scheduling mean, by type. The entry `_` is about the type itself.

const NAMED = "The name of this item. It must differ from the others in the list.";
const SELECTS_PODS =
  "Chooses the pods that it owns. It must match the template's labels, and cannot be changed.";
const TEMPLATE =
  "The pod to make copies of. Put nodeSelector, affinity and tolerations in its spec.";
const REPLICAS = "How many pods there should be. The default is 1.";
const MIN_READY = "How long a new pod must be Ready before it counts as available.";
const HISTORY = "How many old revisions are kept for kubectl rollout undo. The default is 10.";
const PREEMPTION =
  "PreemptLowerPriority, the default, lets the pod evict pods of lower priority to get room. With Never it waits, but is still tried before them.";

/** For fields that mean the same in every type. */
export const COMMON: Record<string, string> = {
  apiVersion: "The API group and version of the object, such as v1 or apps/v1.",
  kind: "The type of the object, such as Pod.",
  metadata: "Its name, namespace, labels and annotations.",
  spec: "What you want it to be.",
  status: "What it is now. The cluster writes this.",
};

export const DESCRIPTIONS: Record<string, Record<string, string>> = {
  "meta.ObjectMeta": {
    name: "Unique among the objects of its kind in the namespace. It cannot be changed.",
    generateName: "If there is no name, the server makes one by adding letters to this.",
    namespace: "The namespace that holds it. Nodes and some other kinds have none.",
    labels: "Keys and values by which selectors find it.",
    annotations: "Keys and values for people and tools. Selectors cannot use them.",
    ownerReferences: "The objects that it belongs to. It is deleted with them.",
    finalizers: "A deleted object stays until this list is empty.",
    deletionTimestamp:
      "Set once it is being deleted. A terminating pod still takes up room on its node.",
  },
  "meta.LabelSelector": {
    _: "Chooses objects by their labels. All of its parts must hold. An empty one chooses everything, and an absent one nothing.",
    matchLabels: "Labels that the object must have, with these values.",
    matchExpressions: "Tests of labels, all of which must hold.",
  },
  "meta.LabelSelectorRequirement": {
    key: "The label to test.",
    operator: "In, NotIn, Exists or DoesNotExist. NotIn also holds if the label is absent.",
    values: "One or more for In and NotIn; none for the others.",
  },
  "core.Pod": { _: "Containers that run together. The scheduler gives each pod one node, once." },
  "core.PodSpec": {
    _: "Once a pod exists, little of this can change: mainly its images, and more tolerations. For the rest, replace the pod.",
    containers: "The pod's containers. The scheduler adds up their requests.",
    initContainers:
      "Run one by one before the others. The pod requests the larger of the biggest of them and the sum of the others.",
    nodeName:
      "The pod's node. The scheduler sets it. If you set it, the scheduler is skipped, and the kubelet may still refuse the pod.",
    nodeSelector: "Labels that the node must have, all of them, with these values.",
    affinity: "Rules about the node's labels, and about which pods to be near or away from.",
    tolerations:
      "The taints that do not keep this pod off a node. They allow a node, and do not attract the pod to it.",
    topologySpreadConstraints:
      "Rules that spread a group of pods evenly over zones, nodes or other domains. All of them apply.",
    priorityClassName:
      "The PriorityClass that gives the pod its priority. It must exist when the pod is created.",
    priority:
      "Copied from the PriorityClass when the pod is created. Higher is tried first. Remove it from a saved manifest before you change the class.",
    preemptionPolicy: `Copied from the PriorityClass. ${PREEMPTION}`,
    schedulerName:
      "The scheduler, or profile, that places the pod. If none has this name, the pod stays Pending with no events.",
    schedulingGates:
      "The scheduler does not try the pod until this list is empty. Gates can be removed later, but not added.",
    resources:
      "Requests and limits for the whole pod. They take the place of the sum of its containers'.",
    overhead:
      "What the runtime itself needs, added to the requests. It is copied from the RuntimeClass.",
    runtimeClassName:
      "The RuntimeClass to run with. It may add overhead, a node selector and tolerations.",
    resourceClaims: "The devices that the pod needs. It can only go to a node that can reach them.",
    volumes: "The pod's volumes. A claim or a disk may tie the pod to some nodes or a zone.",
    hostNetwork: "Uses the node's network, so each container port is also a host port.",
    restartPolicy:
      "Whether the kubelet starts a container again when it ends. The pod stays on its node either way.",
    terminationGracePeriodSeconds:
      "How long the pod has to stop when it is deleted, evicted or preempted. The default is 30.",
    activeDeadlineSeconds: "The pod fails after running this long.",
    readinessGates: "More conditions that must be True before the pod is Ready.",
    os: "The pod's operating system. The scheduler does not read it: also select the label kubernetes.io/os.",
  },
  "core.PodStatus": {
    phase: "Pending until its containers start, then Running, and at last Succeeded or Failed.",
    conditions: "PodScheduled is False, with the scheduler's message, while no node fits.",
    nominatedNodeName:
      "The node on which room is being made for the pod. It may still go elsewhere.",
    qosClass:
      "Follows from its requests and limits. It affects eviction by the kubelet, and not scheduling.",
  },
  "core.PodSchedulingGate": { name: NAMED },
  "core.PodTemplateSpec": { _: "The labels and spec of each pod.", spec: "The spec of each pod." },
  "core.Container": {
    name: NAMED,
    image: "The image to run. A node that has it already scores a little higher.",
    command: "The program to run, in place of the image's own.",
    args: "The arguments of the program.",
    env: "Environment variables.",
    ports: "The ports that it listens on. Only a hostPort affects scheduling.",
    resources: "What it requests, and the most that it may use.",
    restartPolicy:
      "Always makes an init container a sidecar: it keeps running, and its requests add to the others'.",
    resizePolicy: "Whether a change of cpu or memory restarts the container.",
    readinessProbe:
      "Tells when the container is Ready. Rollouts and disruption budgets wait for that.",
    volumeMounts: "Where the pod's volumes appear in the container.",
  },
  "core.ContainerPort": {
    containerPort: "The port in the pod.",
    hostPort:
      "A port of the node to use. Two pods with the same one cannot share a node, unless their protocols or addresses differ.",
    hostIP: "The node's address for hostPort. The default is all of them.",
    protocol: "The default is TCP.",
  },
  "core.ResourceRequirements": {
    requests:
      "What is set aside on the node, such as cpu: 500m or memory: 1Gi. The scheduler counts these, never real use. A missing request is the same as the limit.",
    limits: "The most that may be used. The scheduler does not count these.",
    claims: "Which of the pod's resourceClaims this container uses.",
  },
  "core.Toleration": {
    _: "Lets a pod onto a node in spite of the taints that it matches.",
    key: "The taint's key. Empty, with the operator Exists, it matches every taint.",
    operator: "Equal, the default, compares the value too. Exists matches any value.",
    value: "The taint's value. Leave it out with Exists.",
    effect: "The taint's effect. Empty matches all effects.",
    tolerationSeconds:
      "For NoExecute: how long the pod may stay after the taint appears. Without it, the pod stays forever.",
  },
  "core.Taint": {
    _: "Keeps away the pods that do not tolerate it.",
    key: "The name of the taint.",
    value: "Optional. A toleration with the operator Equal must have the same.",
    effect:
      "NoSchedule keeps new pods off. PreferNoSchedule only lowers the node's score. NoExecute also evicts running pods.",
    timeAdded: "When the taint was added.",
  },
  "core.Affinity": {
    nodeAffinity: "Chooses nodes by their labels. It can say more than nodeSelector.",
    podAffinity: "Puts the pod in the same node, zone or other domain as some other pods.",
    podAntiAffinity:
      "Keeps the pod out of the nodes, zones or other domains that have some other pods.",
  },
  "core.NodeAffinity": {
    requiredDuringSchedulingIgnoredDuringExecution:
      "The node must match, or the pod stays Pending. If the node's labels change later, the pod stays on it.",
    preferredDuringSchedulingIgnoredDuringExecution:
      "Each term that a node matches adds its weight to the node's score. The pod may still go elsewhere.",
  },
  "core.NodeSelector": { nodeSelectorTerms: "A node must match at least one of these terms (OR)." },
  "core.NodeSelectorTerm": {
    _: "All tests in one term must hold (AND). An empty term matches no node.",
    matchExpressions: "Tests of the node's labels.",
    matchFields: "Tests of the node's name, with the key metadata.name.",
  },
  "core.NodeSelectorRequirement": {
    key: "The label to test.",
    operator:
      "NotIn and DoesNotExist also hold if the label is absent. Gt and Lt compare whole numbers.",
    values: "One or more for In and NotIn, exactly one for Gt and Lt, and none for the others.",
  },
  "core.PreferredSchedulingTerm": {
    weight: "From 1 to 100. A higher one counts for more.",
    preference: "What the node should match.",
  },
  "core.PodAffinity": {
    requiredDuringSchedulingIgnoredDuringExecution:
      "For each term, the node's domain must hold a matching pod. The first pod of a group that matches its own terms may start one.",
    preferredDuringSchedulingIgnoredDuringExecution:
      "Each matching pod in the node's domain adds the term's weight to its score.",
  },
  "core.PodAntiAffinity": {
    requiredDuringSchedulingIgnoredDuringExecution:
      "For each term, the node's domain must hold no matching pod. It also keeps later matching pods away from this one.",
    preferredDuringSchedulingIgnoredDuringExecution:
      "Each matching pod in the node's domain takes the term's weight from its score.",
  },
  "core.WeightedPodAffinityTerm": {
    weight: "From 1 to 100. A higher one counts for more.",
    podAffinityTerm: "The pods, and the domain.",
  },
  "core.PodAffinityTerm": {
    labelSelector: "Chooses the other pods, by the labels of pods and not of nodes.",
    topologyKey:
      "A node label. Nodes with the same value are one domain: kubernetes.io/hostname for a node, topology.kubernetes.io/zone for a zone.",
    namespaces:
      "Where to look for the other pods. Without this and namespaceSelector, in the pod's own namespace.",
    namespaceSelector: "More namespaces, by their labels. An empty selector means all of them.",
    matchLabelKeys:
      "Labels for which the other pods must have this pod's values, such as pod-template-hash.",
    mismatchLabelKeys: "Labels for which the other pods must not have this pod's values.",
  },
  "core.TopologySpreadConstraint": {
    _: "Limits how unevenly matching pods lie in domains. It never moves a running pod.",
    maxSkew:
      "The most by which the chosen domain, with this pod in it, may exceed the emptiest one. At least 1.",
    topologyKey: "A node label. Nodes with the same value are one domain.",
    whenUnsatisfiable:
      "DoNotSchedule leaves the pod Pending. ScheduleAnyway only favors the emptier domains.",
    labelSelector: "The pods to count, in this pod's namespace. It should match this pod too.",
    matchLabelKeys:
      "Counts only pods with this pod's values for these labels. With pod-template-hash, each revision spreads alone.",
    minDomains: "With fewer domains than this, the emptiest counts as 0. Only with DoNotSchedule.",
    nodeAffinityPolicy:
      "Honor, the default, counts only nodes that match the pod's nodeSelector and node affinity.",
    nodeTaintsPolicy:
      "Ignore, the default, also counts nodes with taints that the pod does not tolerate.",
  },
  "core.Node": { _: "A machine that runs pods. Selectors and affinity look at its labels." },
  "core.NodeSpec": {
    taints: "They keep away the pods that do not tolerate them. kubectl taint sets them.",
    unschedulable: "Keeps new pods off, and leaves running ones. kubectl cordon sets it.",
  },
  "core.NodeStatus": {
    capacity: "All that the machine has.",
    allocatable: "What is left for pods. The scheduler holds the sum of their requests to this.",
    conditions:
      "Such as Ready and MemoryPressure. The scheduler sees only the taints that they lead to.",
    images: "The images that the node has already.",
  },
  "core.Namespace": { _: "A group of objects, with its own names, quotas and limit ranges." },
  "core.Service": {
    _: "One address for a set of pods. By default, the scheduler spreads the pods that it selects.",
  },
  "core.ResourceQuota": {
    _: "Caps what a namespace may ask for. A pod that would pass it is refused, and is never Pending.",
  },
  "core.ResourceQuotaSpec": {
    hard: "The caps, such as pods, requests.cpu and limits.memory. With a cap on cpu or memory, every pod must state it.",
    scopes: "Counts only pods of all these kinds.",
    scopeSelector: "The same, and can also choose pods by their PriorityClass.",
  },
  "core.LimitRange": {
    _: "Gives defaults and bounds to the requests and limits of new pods in a namespace.",
  },
  "core.LimitRangeItem": {
    type: "Container, Pod or PersistentVolumeClaim.",
    default: "The limits of a container that states none.",
    defaultRequest: "The requests of a container that states none.",
    min: "The least that may be requested.",
    max: "The highest limit that is allowed.",
    maxLimitRequestRatio: "How many times its request a limit may be.",
  },
  "core.PersistentVolume": { _: "A piece of storage that a claim can be bound to." },
  "core.PersistentVolumeSpec": {
    capacity: "Its size. A claim gets only a volume that is large enough.",
    nodeAffinity: "The nodes that can reach it. A pod that uses it must go to one of them.",
    storageClassName: "Only a claim of the same class can have it.",
    accessModes: "The ways in which it can be mounted. They must include all of the claim's.",
    claimRef: "The claim that has it, or for which it is reserved.",
  },
  "core.PersistentVolumeClaim": {
    _: "Asks for a volume. A pod that uses it stays Pending until there can be one.",
  },
  "core.PersistentVolumeClaimSpec": {
    accessModes: "ReadWriteOnce is for one node at a time, and ReadWriteOncePod for one pod.",
    resources: "The size that it needs, as requests.storage.",
    storageClassName: "The class of the volume. Without it, the default class.",
    volumeName: "The volume that it is bound to.",
  },
  "storage.StorageClass": {
    _: "A kind of storage, and how its volumes are made.",
    provisioner:
      "The driver that makes volumes. With kubernetes.io/no-provisioner, they are made by hand.",
    volumeBindingMode:
      "Immediate binds a claim at once, perhaps in a zone that its pod cannot use. WaitForFirstConsumer lets the scheduler choose.",
    allowedTopologies: "The zones, or other domains, in which volumes may be made.",
  },
  "scheduling.PriorityClass": {
    _: "Names a priority, which pods take with priorityClassName.",
    value:
      "A higher one is tried first, and may preempt lower ones. At most 1000000000. It cannot be changed.",
    globalDefault: "Whether new pods that name no class get this one. Only one class may have it.",
    preemptionPolicy: PREEMPTION,
    description: "Free text for people.",
  },
  "node.RuntimeClass": {
    _: "A way to run containers, which pods choose with runtimeClassName.",
    overhead: "Resources that are added to each such pod's requests.",
    scheduling: "A node selector and tolerations that are added to each such pod.",
  },
  "policy.PodDisruptionBudget": {
    _: "Limits how many pods an eviction, such as a drain, may take down. Preemption only tries to respect it, and a delete ignores it.",
  },
  "policy.PodDisruptionBudgetSpec": {
    selector: "The pods that it protects.",
    minAvailable:
      "How many must stay Ready: a number, or a percentage that is rounded up. Give this or maxUnavailable.",
    maxUnavailable:
      "How many may be down: a number, or a percentage that is rounded up. 0 blocks every drain.",
    unhealthyPodEvictionPolicy:
      "AlwaysAllow lets a pod that is not Ready be evicted even when the budget is used up.",
  },
  "apps.Deployment": {
    _: "Keeps a number of equal pods running. A change of its template replaces them.",
  },
  "apps.DeploymentSpec": {
    replicas: REPLICAS,
    selector: SELECTS_PODS,
    template: TEMPLATE,
    strategy: "How old pods are replaced with new ones.",
    minReadySeconds: MIN_READY,
    revisionHistoryLimit: HISTORY,
    paused: "While it is true, a change of the template starts no rollout.",
    progressDeadlineSeconds:
      "A rollout that makes no progress for this long is reported as failed. The default is 600.",
  },
  "apps.DeploymentStrategy": {
    type: "RollingUpdate, the default, replaces a few pods at a time. Recreate removes all old pods first.",
    rollingUpdate: "The pace of a RollingUpdate.",
  },
  "apps.RollingUpdateDeployment": {
    maxSurge: "How many extra pods there may be. They need room. The default is 25%, rounded up.",
    maxUnavailable: "How many pods may be missing. The default is 25%, rounded down.",
  },
  "apps.ReplicaSet": {
    _: "Keeps a number of pods running. A Deployment has one for each revision.",
  },
  "apps.ReplicaSetSpec": { replicas: REPLICAS, selector: SELECTS_PODS, template: TEMPLATE },
  "apps.StatefulSet": { _: "Keeps numbered pods running, each with its own volumes." },
  "apps.StatefulSetSpec": {
    replicas: REPLICAS,
    selector: SELECTS_PODS,
    template: TEMPLATE,
    minReadySeconds: MIN_READY,
    podManagementPolicy:
      "With OrderedReady, the default, one Pending pod holds up all after it. Parallel makes them all at once.",
    volumeClaimTemplates:
      "The claims that each pod gets. They outlast the pod, and may tie it to a zone.",
    updateStrategy:
      "RollingUpdate replaces pods from the highest number down. OnDelete waits for you to delete them.",
  },
  "apps.DaemonSet": { _: "Runs one pod on each node that its template selects and tolerates." },
  "apps.DaemonSetSpec": {
    selector: SELECTS_PODS,
    template: TEMPLATE,
    minReadySeconds: MIN_READY,
    updateStrategy:
      "RollingUpdate replaces pods node by node. OnDelete waits for you to delete them.",
  },
  "batch.Job": { _: "Runs pods until enough of them have succeeded." },
  "batch.JobSpec": {
    template: TEMPLATE,
    parallelism: "The most pods that run at once. The default is 1.",
    completions: "How many pods must succeed.",
    backoffLimit: "How many times a failed pod is replaced. The default is 6.",
    suspend: "While it is true, the Job has no pods.",
    activeDeadlineSeconds: "The Job fails after this long, even if its pods are only Pending.",
  },
  "batch.CronJob": {
    _: "Makes Jobs on a schedule. In this page it makes none: use kubectl create job --from.",
  },
  "resource.DeviceClass": { _: "A kind of device, such as a GPU, that claims can ask for." },
  "resource.ResourceClaim": {
    _: "Asks for devices. The scheduler picks them when it places the first pod that uses it.",
  },
  "resource.ResourceClaimTemplate": {
    _: "Gives each pod that names it a ResourceClaim of its own.",
  },
  "resource.ResourceSlice": {
    _: "A driver's list of devices, and of the nodes that can reach them.",
  },
};
