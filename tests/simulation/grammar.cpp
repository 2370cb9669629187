// Names come from small pools, so that objects meet, collide and come back.

#include "simulation/grammar.h"

namespace schedscope::simulation {
namespace {

constexpr Rule kRules[] = {
    {"settings", R"(seed: ###1, plugins: [(<script>)], scheduler: {
       (podInitialBackoffSeconds: 3, podMaxBackoffSeconds: 60,) (percentageOfNodesToScore: 70,)
       profiles: [{schedulerName: default-scheduler}, (<profile>)]})"},
    {"script", R"({name: Gate, selector: {matchLabels: {tier: x}},
       (permit: {status: Wait, timeout: 3s}|reserve: <refusal>|filter: <refusal>|preBind: <refusal>)})"},
    {"refusal", R"({status: (Unschedulable|Pending), message: closed,
       until: {kind: Licence, name: key}})"},
    {"profile", R"({schedulerName: packer, pluginConfig: [
       ({name: PodTopologySpread, args: {defaultingType: List}},) {name: NodeResourcesFit, args: {
       scoringStrategy: {(type: MostAllocated|type: RequestedToCapacityRatio, <shape>),
         resources: [{name: cpu, weight: 2}, {name: (memory|example.com/gpu), weight: 1}]}}}]})"},
    {"shape", R"(requestedToCapacityRatio: {shape: [{utilization: 0, score: 2},
       {utilization: 60, score: 10}, {utilization: 100, score: 0}]})"},
    {"basics", R"(
       {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 5},
       {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9},
       {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: vm,
         overhead: {podFixed: {cpu: 250m}}})"},

    {"step", "{<action>, wait: (0s|1ms|2ms|3ms|5ms|50ms|1s|2s|11s)}", 60},
    {"step", "{<action>}", 2},
    {"step", "{wait: (45s|12m)}"},

    {"action", "apply: <pod>", 24},
    {"action", "apply: [<pod>, <pod>, <pod>]", 2},
    {"action", "apply: <node>", 5},
    {"action", "apply: (<workload>|<policy>)", 5},
    {"action", "apply: (<storage>|<storage>|<devices>)", 9},
    {"action", "delete: {kind: Pod, @Pod, (graceful: true)}", 20},
    {"action", "delete: {kind: Node, @Node}"},
    {"action", "delete: {<other>}", 6},
    {"action", "patch: {kind: Pod, @Pod, merge: <podEdit>}", 8},
    {"action", "patch: {kind: Node, @Node, merge: <nodeEdit>}", 8},
    {"action",
     "patch: {(kind: Deployment, @Deployment|kind: StatefulSet, @StatefulSet), "
     "merge: {spec: {(replicas: #|template: {metadata: {labels: {tier: <value>}}})}}}",
     2},
    {"action", "(drain: {node: =Node}|evict: {@Pod}|evict: {@Pod})"},
    {"action", "permit: {@Pod, plugin: Gate, (reject: closed)}", 2},
    {"action", R"(fault: {times: (1|1|4), (type: FailBind|type: FailStatusPatch|type: MissDelete|
       type: (SlowCycle|SlowBind), duration: (4ms|3s)), (error: Conflict)})",
     3},
    {"other", R"((kind: Deployment, @Deployment|kind: ReplicaSet, @ReplicaSet|kind: Job, @Job|
       kind: StatefulSet, @StatefulSet|kind: DaemonSet, @DaemonSet|kind: Service, @Service|
       kind: ReplicationController, @ReplicationController|kind: LimitRange, @LimitRange|
       kind: PodDisruptionBudget, @PodDisruptionBudget|kind: Licence, @Licence|
       kind: Namespace, name: team|kind: StorageClass, @StorageClass|kind: CSINode, @CSINode|
       kind: PersistentVolume, @PersistentVolume|kind: VolumeAttachment, @VolumeAttachment|
       kind: PersistentVolumeClaim, @PersistentVolumeClaim|kind: ResourceClaim, @ResourceClaim|
       kind: ResourceSlice, @ResourceSlice|kind: DeviceClass, @DeviceClass))"},

    // Only the lanes that have gangs take these steps.
    {"gangStep", "{<gangAction>, wait: (0s|1ms|2ms|3ms|5ms|50ms|1s|2s|11s)}", 20},
    {"gangStep", "{<gangAction>}"},
    {"gangAction", "apply: <member>", 6},
    {"gangAction", "apply: [<member>, <member>, <member>]", 3},
    {"gangAction", "apply: <group>", 3},
    {"gangAction", "delete: {kind: PodGroup, @PodGroup}"},
    {"gangAction", R"(patch: {kind: PodGroup, @PodGroup,
       merge: {spec: {schedulingPolicy: {gang: {minCount: (1|2|3)}}}}})"},
    {"group", R"({metadata: {name: <value>}, kind: PodGroup, (
       apiVersion: scheduling.k8s.io/v1alpha2, spec: {(disruptionMode: PodGroup,|) <groupSpec>}|
       apiVersion: scheduling.k8s.io/v1beta1, spec: {(disruptionMode: {all: {}},|) <groupSpec>})})"},
    {"groupSpec",
     R"(schedulingPolicy: {(basic: {}|gang: {minCount: (1|2|2|3)}|gang: {minCount: 2})},
       (priorityClassName: high,) (schedulingConstraints: {topology: [{key: <topology>}]}))"},
    {"member", R"({apiVersion: v1, kind: Pod, metadata: {name: p##, labels: {app: <value>}},
       spec: {schedulingGroup: {podGroupName: =PodGroup}, ((nodeName: n#,))
         (<podSpec>|containers: [{name: app, image: app, resources: <resources>}],
           (priorityClassName: high,))}})"},

    {"value", "(x|y|z)"},
    {"zone", "topology.kubernetes.io/zone"},
    {"topology", "(<zone>|kubernetes.io/hostname|rack)"},
    {"selector", "{matchLabels: {app: <value>}}", 3},
    {"selector", "{matchExpressions: [{key: (app|tier), <test>}]}"},
    {"test", "(operator: (In|NotIn), values: [<value>, <value>]|operator: (Exists|DoesNotExist))"},
    {"effect", "(NoSchedule|PreferNoSchedule|NoExecute)"},

    {"node", R"({apiVersion: v1, kind: Node, metadata: {name: n$, labels: {
       kubernetes.io/hostname: n$, <zone>: <value>, (rack: <value>|)}},
       spec: {(taints: [{key: <value>, effect: <effect>}])},
       status: {allocatable: <room>, (images: [{names: ['(app|db):1'], sizeBytes: 500000000}])}})"},
    {"room", "{cpu: (2|4|8), memory: (4|16)Gi, pods: (4|20|110), (example.com/gpu: 2|)}"},
    {"nodeEdit", "{metadata: {labels: {<topology>: (<value>|<value>|null)}}}", 2},
    {"nodeEdit", "{spec: {unschedulable: (true|false|false)}}", 2},
    {"nodeEdit", "{spec: {taints: [({key: <value>, effect: <effect>})]}}", 2},
    {"nodeEdit", "{status: {allocatable: <room>}}", 2},
    {"nodeEdit", "{status: {conditions: [{type: Ready, status: (True|True|False|Unknown)}]}}"},

    {"pod", R"({apiVersion: v1, kind: Pod, metadata: {name: p##, (namespace: team,)
       ((finalizers: [example.com/keep],)) labels: {app: <value>, (tier: <value>)}},
       spec: {<podSpec> ((nodeName: n#,)) ((schedulingGates: [{name: wait}],))
         ((schedulerName: packer,)|)}})",
     2},
    // Pods that are alike share what is remembered about them.
    {"pod", R"({apiVersion: v1, kind: Pod, metadata: {name: p##, labels: {app: x}},
       spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 500m}}}], (|
         topologySpreadConstraints: [{maxSkew: 1, topologyKey: <zone>,
           whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: x}}}])}})"},
    {"podSpec", R"(containers: [{name: app, image: '(app|db):1', resources: <resources>,
         ((ports: [{containerPort: 80, hostPort: 8(0|1), (hostIP: 10.0.0.#)}]))}],
       ((initContainers: [{name: init, image: app, resources: <resources>,
         (restartPolicy: Always|)}],))
       (priorityClassName: (mid|high),|) ((runtimeClassName: vm,))
       terminationGracePeriodSeconds: (0|1|30), (tolerations: [<toleration>],)
       ((nodeSelector: {<zone>: <value>},)) (topologySpreadConstraints: [<spread>],)
       affinity: {(nodeAffinity: <nodeAffinity>,) (pod(|Anti|Anti)Affinity: <podAffinity>)},
       ((volumes: [{name: data, <volume>}],|
         resourceClaims: [{name: gpu, (resourceClaimName: d#|resourceClaimTemplateName: d)}],|)))"},
    {"resources", "{requests: {cpu: (100m|500m|1|2), (memory: (1|3)Gi|)}}", 6},
    {"resources", "({}|{limits: {example.com/gpu: 1}})"},
    {"toleration", R"({(key: <value>, |)operator: Exists,
       (effect: NoExecute, tolerationSeconds: #)})"},
    {"spread", R"({maxSkew: (1|2), topologyKey: <topology>, labelSelector: <selector>,
       whenUnsatisfiable: (ScheduleAnyway|DoNotSchedule(, minDomains: 3)),
       (nodeTaintsPolicy: Honor,) (nodeAffinityPolicy: Ignore,) (matchLabelKeys: [tier])})"},
    {"nodeTerm", "{matchExpressions: [{key: (<zone>|rack), <test>}]}", 4},
    {"nodeTerm", "{matchFields: [{key: metadata.name, operator: (In|NotIn), values: [n#]}]}"},
    {"nodeAffinity", "{<required>: {nodeSelectorTerms: [<nodeTerm>, (<nodeTerm>)]}}"},
    {"nodeAffinity", "{<preferred>: [{weight: 1#, preference: <nodeTerm>}]}"},
    {"podTerm", R"({topologyKey: <topology>, labelSelector: <selector>,
       ((namespaces: [team]|namespaceSelector: (<selector>|{})))})"},
    {"podAffinity", "{<required>: [<podTerm>, (<podTerm>)]}"},
    {"podAffinity", "{<preferred>: [{weight: 1#, podAffinityTerm: <podTerm>}]}"},
    {"required", "requiredDuringSchedulingIgnoredDuringExecution"},
    {"preferred", "preferredDuringSchedulingIgnoredDuringExecution"},
    {"podEdit", "{metadata: {labels: {(app|tier): (<value>|null)}}}", 3},
    {"podEdit", "{metadata: {finalizers: null}, spec: {schedulingGates: null}}", 2},
    {"podEdit",
     "{spec: {(tolerations: [<toleration>]|containers: [{name: app, resources: "
     "{requests: {cpu: (100m|1|3)}}}])}}",
     2},
    {"podEdit", "{status: {(phase: (Succeeded|Failed)|nominatedNodeName: n#)}}"},

    {"workload", R"({apiVersion: apps/v1, kind: (Deployment|ReplicaSet|StatefulSet),
       metadata: {name: w}, spec: {replicas: #, <pods>}})",
     3},
    {"workload", "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: w}, spec: {<pods>}}"},
    {"workload", R"({apiVersion: v1, kind: ReplicationController, metadata: {name: w},
       spec: {replicas: #, template: {metadata: {labels: {app: z}}, spec: {<podSpec>}}}})"},
    {"workload", R"({apiVersion: batch/v1, kind: Job, metadata: {name: w}, spec: {parallelism: 2,
       completions: #, template: {spec: {<podSpec> restartPolicy: Never}, metadata: {annotations:
         {schedscope.dev/run-time: 2s, (schedscope.dev/exit-code: '1')}}}}})"},
    {"pods", R"(selector: {matchLabels: {owner: w}},
       template: {metadata: {labels: {owner: w, app: <value>}}, spec: {<podSpec>}})"},
    {"policy", R"({apiVersion: v1, kind: Namespace,
       metadata: {name: (team|default), labels: {app: <value>}}})"},
    {"policy", R"({apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: <value>},
       spec: {selector: <selector>, (minAvailable: #|maxUnavailable: 50%)}})"},
    {"policy", R"({apiVersion: v1, kind: Service, metadata: {name: <value>},
       spec: {selector: {app: <value>}, ports: [{port: 80}]}})"},
    {"policy", R"({apiVersion: v1, kind: LimitRange, metadata: {name: l},
       spec: {limits: [{type: Container, defaultRequest: {memory: 256Mi}}]}})"},
    {"policy", "{apiVersion: example.com/v1, kind: Licence, metadata: {name: key}}"},

    {"volume", "persistentVolumeClaim: {claimName: c#}", 4},
    {"volume", "ephemeral: {volumeClaimTemplate: {spec: <claim>}}"},
    {"volume", "gcePersistentDisk: {pdName: <value>}"},
    {"claim", R"({storageClassName: <class>, accessModes: [<access>],
       resources: {requests: {storage: (1|5)Gi}}})"},
    {"class", "(disk|disk|local)"},
    {"access", "ReadWriteOnce((Pod))"},
    {"storage",
     "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c#}, spec: <claim>}", 3},
    {"storage", R"({apiVersion: v1, kind: PersistentVolume, metadata: {name: v$,
       labels: {(<zone>: <value>)}}, status: {phase: Available},
       spec: {storageClassName: <class>, accessModes: [<access>], capacity: {storage: (2|8)Gi},
         csi: {driver: disk.example.com, volumeHandle: v$},
         (nodeAffinity: {required: {nodeSelectorTerms: [<nodeTerm>]}}|)}})",
     2},
    {"storage", R"({<storageApi>, kind: StorageClass, (metadata: {name: disk}, provisioner:
       disk.example.com|metadata: {name: local}, provisioner: kubernetes.io/no-provisioner),
       volumeBindingMode: (WaitForFirstConsumer|WaitForFirstConsumer|Immediate)})",
     2},
    {"storage", R"({<storageApi>, kind: CSINode, metadata: {name: n$}, spec: {drivers: [
       {name: disk.example.com, nodeID: n$, topologyKeys: [<zone>], allocatable: {count: 1}}]}})"},
    {"storage", R"({<storageApi>, (
       kind: CSIDriver, metadata: {name: disk.example.com}, spec: {storageCapacity: (true|false)}|
       kind: CSIStorageCapacity, metadata: {name: <value>}, storageClassName: disk,
         capacity: (2|20)Gi, nodeTopology: {matchLabels: {<zone>: <value>}}|
       kind: VolumeAttachment, metadata: {name: <value>},
         spec: {attacher: disk.example.com, nodeName: n#, source: {persistentVolumeName: v#}})})"},
    {"storageApi", "apiVersion: storage.k8s.io/v1"},

    {"deviceClass", "{<deviceApi>, kind: DeviceClass, metadata: {name: gpu}, spec: {}}"},
    {"devices", "<deviceClass>"},
    {"devices", R"({<deviceApi>, kind: ResourceSlice, metadata: {name: s$}, spec: {driver: g.io,
       (nodeName: n$|nodeName: n$|allNodes: true),
       pool: {name: s$, generation: 1, resourceSliceCount: 1},
       devices: [{name: a, attributes: {numa: {int: 0}}}, {name: b, attributes: {numa: {int: #}}}]}})",
     2},
    {"devices", R"({<deviceApi>, kind: ResourceSlice, metadata: {name: shared}, spec: {driver: g.io,
       allNodes: true, pool: {name: shared, generation: 1, resourceSliceCount: 1},
       devices: [{name: a, attributes: {numa: {int: 0}}, allowMultipleAllocations: true,
         capacity: {memory: {value: 5, requestPolicy: {default: 2}}}}]}})"},
    {"devices", R"([{<deviceApi>, kind: ResourceSlice, metadata: {name: counters}, spec: {<card>,
         sharedCounters: [{name: card, counters: {memory: {value: 3}}}]}},
       {<deviceApi>, kind: ResourceSlice, metadata: {name: parts}, spec: {<card>,
         devices: [{name: a, <part>}, {name: b, <part>}]}}])"},
    {"card",
     "driver: g.io, allNodes: true, pool: {name: card, generation: 1, resourceSliceCount: 2}"},
    {"part", R"(attributes: {numa: {int: 0}},
       consumesCounters: [{counterSet: card, counters: {memory: {value: 2}}}])"},
    {"devices", "{<deviceApi>, kind: ResourceClaim, metadata: {name: d#}, spec: <wants>}", 2},
    {"devices",
     "{<deviceApi>, kind: ResourceClaimTemplate, metadata: {name: d}, spec: {spec: <wants>}}"},
    {"wants", R"({devices: {requests: [{name: r, exactly: {deviceClassName: gpu, count: (1|1|2),
       (selectors: [{cel: {expression: 'device.attributes["g.io"].numa == 0'}}])}}]}})"},
    {"deviceApi", "apiVersion: resource.k8s.io/v1"},
};

}  // namespace

std::span<const Rule> grammar() { return kRules; }

}  // namespace schedscope::simulation
