// What the gallery says of each figure.
import type { FigureName } from "../../model/examples/figures.ts";

/** A word in [brackets] lights up what it names. `[text](name)` shows other text for the name. */
const PROSE: Record<FigureName, string> = {
  "filter-and-score":
    "The scheduler asks two questions about [api]: which nodes can take it, and which of those is " +
    "best? By default, the best keeps the largest share free. Raise the request, and see when " +
    "[node-b] loses to [node-c].",
  requests:
    "A node is full when its [cpu] is promised, even if no pod uses it. [train] must fit into what " +
    "is left on one node. Free room on two nodes does not add up.",
  "init-containers":
    "[shop] first runs an init container, migrate, and then its app. A sidecar, proxy, runs beside " +
    "both. The pod requests the most that runs at one time, so shrinking migrate helps only until " +
    "the app is the larger one.",
  overhead:
    "[build] runs in a small virtual machine, which needs [cpu] of its own. Its container would fit " +
    "on [node-b]. With the overhead, the pod does not.",
  "node-selector":
    "The simplest rule names a label. [db] asks for one value of [disk], and a node with another " +
    "value, or with none, is out. If no node has the value, the pod stays Pending.",
  "node-affinity":
    "Node affinity can say more. Here [db] has one rule for the [zone] and one for the [disk], and " +
    "a node must meet both.",
  "preferred-affinity":
    "A preference is a vote. [db] would like [a fast disk](disk=ssd) and [the east](zone=east), and no " +
    "node has both. The weights settle it, and equal weights are a tie.",
  "pod-affinity":
    "[web] wants to be near [cache]. If near means the same [zone], the empty [node-b] is enough. If it " +
    "means the same host, only [node-a] is left.",
  "anti-affinity":
    "Each replica of [db] keeps the others off its node. Three nodes take three replicas, and a " +
    "fourth stays Pending, although every node has room.",
  spread:
    "Count the matching pods in each [zone], add [web-4], and subtract the count of the emptiest zone. " +
    "That is the skew. Allow more of it, and the pod is free to take a node with more room.",
  "spread-two-keys":
    "Constraints can nest. [node-b] is empty, but its zone is ahead. [node-c] is in the right zone, but " +
    "has a replica already. Only [node-d] satisfies both.",
  "spread-domains":
    "The zone [west] is closed by a [taint](maintenance). If it still counts, its zero is the minimum, " +
    "and [web-4] can go nowhere. That is the default, Ignore.",
  taints:
    "A label lets a pod choose a node. A taint lets a node refuse a pod. [node-c] has two, [gpu] and " +
    "[spot], and [train] needs an answer to each.",
  "toleration-seconds":
    "A NoExecute [taint](outage) also acts on running pods. This one came 20 seconds ago. [batch] does " +
    "not tolerate it, and is leaving. [web] tolerates it for a while, and [db] forever.",
  "numeric-tolerations":
    "Each node's [sla] taint says how reliable it is. [pay] does not list the values that it " +
    "accepts: it gives a bound. The test is strict, so a node at exactly the bound is out.",
  "declared-features":
    "[train] restarts all of its containers when one fails, and only a newer kubelet can do that. " +
    "The pod names no feature: the scheduler works it out from the restart rule. Choose the plain " +
    "Restart, and the larger [node-a] is allowed too.",
  "volume-zone":
    "[db] mounts the claim [data], whose [disk](pv-1) cannot leave its zone. So the disk chooses for the pod, " +
    "however much room there is elsewhere.",
  "volume-waits":
    "A new claim has no disk yet. If [data] waits for [db], the disk is made where the pod fits. If it " +
    "does not wait, the disk may be made beside [node-a], which is too small.",
  devices:
    "[train] holds three of the four GPUs on [node-a]. All the GPUs that [tune] claims must be on one " +
    "node, so three free ones in the cluster are not enough for a claim of three.",
  "device-resources":
    "[node-a] counts its GPUs itself, as a device plugin does, and [train] has both. [node-b] lists no GPU at " +
    "all, but a class turns the plain limit of [tune] into a claim for its devices.",
  "device-taints":
    "Each node has one free GPU, and each of those has a taint. [tune] gets only a device whose taint " +
    "its claim tolerates. [train] is not affected, although it runs on the same node.",
  "device-partitions":
    "[serve] holds half of the GPU on [node-a]. Nobody holds the device [whole] there, but it is the same " +
    "hardware, and half of its [memory] is gone.",
  "device-capacity":
    "Each GPU has 80Gi of [memory], in steps of 10Gi. So a request of 25Gi takes 30Gi, which is more " +
    "than [serve] and [train] leave on [node-a].",
  "device-binding":
    "[gpu-0] must be attached before a pod can use it. [train] has its node, but is bound only once " +
    "the driver says so. If the driver fails, the device is given back and the pod starts again.",
  "host-ports":
    "A port of the node is a resource of which there is only one. [proxy] cannot join a pod that " +
    "holds the same number.",
  preemption:
    "No node has room for [api], so a pod of lower priority must go. [ledger] outranks it, and is safe. " +
    "Of the others, the less important one is the victim. Raise the priority of [batch] above that of [web].",
  gang:
    "Three pods of [train] could start, but they would hold six GPUs and do nothing without the fourth. " +
    "So none starts. Lower [minCount], and three are enough. Raise it, and the gang waits for a pod that " +
    "does not exist.",
  "pod-group":
    "The pods of [crawl] share one cycle, and each finds the cluster as those before it left it. With the " +
    "policy basic, whatever fits is bound. A gang gives it all back, since [crawl-4] has no node.",
  "gang-racks":
    "The pods of [sim] talk so much that they must share a [rack]. Rack [a] is too full. Racks [b] and [c] " +
    "both hold them, and the fuller one wins, which keeps the other free. Let [web] grow, and see the gang move.",
  "gang-preemption":
    "[train] needs two nodes, and outranks [batch]. Evicting two pods would be enough, but batch is of no " +
    "use without them, and has asked to go whole. So [batch-3] goes too, although nobody needs its room.",
  budget:
    "A budget says how many pods of a group must stay. With two of three, [web-1] may be evicted. " +
    "That uses up the allowance, and the request for [web-2] is refused.",
  rollout:
    "A rolling update of [web] starts a new pod before it stops an old one. These nodes have no room for " +
    "one more, so nothing moves until one pod may be unavailable.",
  gates:
    "A pod with a scheduling gate is not ready to be placed. There is room for [job], but the " +
    "scheduler does not look at it until its owner removes the gate.",
  queue:
    "[train] fits nowhere, so it waits in Unschedulable. When [node-b] joins, the plugin that rejected the pod is asked " +
    "whether this could help. Only a yes wakes it.",
  framework:
    "Every rule above is a plugin, which acts at some points on one track. Filter narrows the nodes " +
    "for [api], and Score picks one. The later points reserve it and bind the pod.",
  permit:
    "The last point before binding can say “wait”. [deploy] has been held for 20 seconds, with its room " +
    "on [node-b] kept. If the timeout comes first, it loses that place.",
  "bin-packing":
    "The same three nodes can be ranked in either direction. Packing puts [web] beside [db], and leaves " +
    "[node-c] empty, so that it can be shut down or kept for a large pod.",
  sampling:
    "Of these 300 nodes, the 100 largest come last. The scheduler stops when a share of the cluster fits " +
    "[web], but never before it has 100 nodes. A larger share is slower, and may find a better node.",
};

/** A part that has a `name` lights that up in the figure. */
export function proseOf(figure: FigureName): { text: string; name?: string }[] {
  return [...PROSE[figure].matchAll(/\[(.+?)\](?:\((.+?)\))?|[^[]+/g)].map(
    ([plain, word, name = word]) => (word ? { text: word, name } : { text: plain }),
  );
}
