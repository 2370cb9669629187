#include "apiserver/rule_table.h"

namespace schedscope {
namespace {

constexpr Shape kShapes[] = {
    // Pods.
    {"Pod defaults", "spec.priority|preemptionPolicy kept"},
    {"Pod", R"(
spec is PodSpec
spec.[old:ephemeralContainers=].ephemeralContainers forbidden
spec.[schedulingGates!=].nodeName forbidden
spec.[old:activeDeadlineSeconds!=].activeDeadlineSeconds required
)"},
    {"Template", R"(
spec is PodSpec
spec.ephemeralContainers forbidden
)"},
    {"PodSpec", R"(
containers|initContainers.* is Container
initContainers.*.[restartPolicy!=Always].readinessProbe|livenessProbe|startupProbe|lifecycle forbidden
volumes.* is Volume
dnsPolicy one-of ClusterFirst ClusterFirstWithHostNet Default None
[dnsPolicy=None].dnsConfig required
[dnsPolicy=None].dnsConfig.nameservers required
dnsConfig only nameservers searches options
dnsConfig.nameservers.* form Address
dnsConfig.options.*.name required
dnsConfig.options.*.value text
hostAliases.* only ip hostnames
hostAliases.*.ip form Address
hostAliases.*.hostnames.* domain
hostname|subdomain label
serviceAccountName|serviceAccount|priorityClassName|runtimeClassName domain
hostPID|hostIPC|hostUsers|shareProcessNamespace|automountServiceAccountToken|enableServiceLinks|setHostnameAsFQDN flag
[hostPID=true].shareProcessNamespace forbidden
imagePullSecrets.* only name
readinessGates.* only conditionType
readinessGates.*.conditionType required
readinessGates.*.conditionType key
os.name required
os.name one-of linux windows
[os/name=linux].securityContext.windowsOptions forbidden
[os/name=windows].hostPID|hostIPC|shareProcessNamespace forbidden
[os/name=windows].securityContext.runAsUser|runAsGroup|fsGroup|sysctls|seccompProfile|seLinuxOptions|supplementalGroups forbidden
securityContext only runAsUser runAsGroup runAsNonRoot seLinuxOptions windowsOptions seccompProfile appArmorProfile fsGroup fsGroupChangePolicy supplementalGroups supplementalGroupsPolicy sysctls seLinuxChangePolicy
securityContext is Security
securityContext.supplementalGroups.* range 0
securityContext.fsGroupChangePolicy one-of OnRootMismatch Always
securityContext.sysctls unique name
topologySpreadConstraints.*.nodeAffinityPolicy|nodeTaintsPolicy filled
)"},
    {"PodSpec", "[hostUsers=false].hostNetwork|hostPID|hostIPC forbidden",
     &Behaviour::user_namespaces},
    {"PodSpec", "resources.claims forbidden", &Behaviour::pod_level_resources},
    {"Container", R"(
imagePullPolicy one-of Always IfNotPresent Never
terminationMessagePolicy one-of File FallbackToLogsOnError
command|args.* text
workingDir text
stdin|stdinOnce|tty flag
env.* only name value valueFrom
env.*.name required
env.*.name form VariableName
env.*.value text
env.* at-most-one value valueFrom
env.*.valueFrom one fieldRef resourceFieldRef configMapKeyRef secretKeyRef fileKeyRef
env.*.valueFrom.fieldRef.fieldPath required
env.*.valueFrom.fieldRef.fieldPath form PodField
env.*.valueFrom.resourceFieldRef.resource form ResourceField
env.*.valueFrom.configMapKeyRef|secretKeyRef only name key optional
env.*.valueFrom.configMapKeyRef|secretKeyRef.name|key required
envFrom.* one configMapRef secretRef
envFrom.*.configMapRef|secretRef.name required
ports.*.name form PortName
ports unique name
volumeMounts.* only name mountPath subPath subPathExpr readOnly recursiveReadOnly mountPropagation
volumeMounts.*.name|mountPath required
volumeMounts unique mountPath
volumeMounts.*.readOnly flag
volumeMounts.*.subPath|subPathExpr form RelativePath
volumeMounts.* at-most-one subPath subPathExpr
volumeMounts.*.mountPropagation one-of None HostToContainer Bidirectional
[securityContext/privileged!=true].volumeMounts.*.mountPropagation one-of None HostToContainer
volumeDevices.*.name|devicePath required
readinessProbe|livenessProbe|startupProbe is Probe
readinessProbe.terminationGracePeriodSeconds forbidden
livenessProbe|startupProbe.successThreshold range 0 1
lifecycle only postStart preStop stopSignal
lifecycle.postStart|preStop one exec httpGet tcpSocket sleep
lifecycle.postStart|preStop is Handler
securityContext only runAsUser runAsGroup runAsNonRoot seLinuxOptions windowsOptions seccompProfile appArmorProfile capabilities privileged allowPrivilegeEscalation readOnlyRootFilesystem procMount
securityContext is Security
securityContext.[allowPrivilegeEscalation=false].privileged forbidden
securityContext.capabilities only add drop
securityContext.capabilities.add|drop.* text
)"},
    {"Container", R"(
resizePolicy.*.resourceName|restartPolicy required
resizePolicy.*.resourceName one-of cpu memory
resizePolicy.*.restartPolicy one-of NotRequired RestartContainer
resizePolicy unique resourceName
)",
     &Behaviour::in_place_resize},
    {"Probe", R"(
. only exec httpGet tcpSocket grpc initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold terminationGracePeriodSeconds
. one exec httpGet tcpSocket grpc
. is Handler
initialDelaySeconds|timeoutSeconds|periodSeconds|successThreshold|failureThreshold range 0
)"},
    {"Handler", R"(
exec.command required
exec.command.* text
httpGet only path port host scheme httpHeaders
httpGet.httpHeaders.*.name required
httpGet.scheme one-of HTTP HTTPS
httpGet|tcpSocket|grpc.port required
httpGet|tcpSocket|grpc.port port 1 65535
)"},
    {"Security", R"(
runAsUser|runAsGroup|fsGroup range 0
runAsNonRoot|privileged|allowPrivilegeEscalation|readOnlyRootFilesystem flag
seccompProfile|appArmorProfile.type required
seccompProfile|appArmorProfile.type one-of RuntimeDefault Localhost Unconfined
seccompProfile|appArmorProfile.[type=Localhost].localhostProfile required
)"},
    {"Volume", R"(
. is Disk
emptyDir only medium sizeLimit
emptyDir.sizeLimit quantity
configMap only name items defaultMode optional
configMap.name required
secret only secretName items defaultMode optional
secret.secretName required
configMap|secret|downwardAPI|projected.defaultMode range 0 511
configMap|secret.items.*.key required
configMap|secret|downwardAPI.items.*.path required
configMap|secret|downwardAPI.items.*.path form RelativePath
downwardAPI.items.* one fieldRef resourceFieldRef
projected.sources.*.serviceAccountToken.expirationSeconds range 600
persistentVolumeClaim.readOnly flag
csi only driver readOnly fsType volumeAttributes nodePublishSecretRef
ephemeral.volumeClaimTemplate.metadata only labels annotations creationTimestamp
ephemeral.volumeClaimTemplate.spec is ClaimSpec
)"},
    {"Disk", R"(
hostPath only path type
nfs only server path readOnly
hostPath|local|nfs.path required
hostPath|local.path form Path
hostPath.type one-of Directory DirectoryOrCreate File FileOrCreate Socket CharDevice BlockDevice
nfs.server required
nfs.path form AbsolutePath
csi.driver driver
gcePersistentDisk|awsElasticBlockStore.partition range 0 255
iscsi.targetPortal required
)"},

    // Workloads.
    {"Replicas", R"(
template is Template
template.spec.activeDeadlineSeconds forbidden
)"},
    {"Deployment defaults", R"(
spec.strategy default {}
spec.strategy.type default "RollingUpdate"
spec.strategy.[type=RollingUpdate].rollingUpdate default {"maxSurge":"25%","maxUnavailable":"25%"}
)"},
    {"Deployment", R"(
spec is Replicas
spec.selector immutable
)"},
    {"ReplicaSet", ". is Deployment"},
    {"ReplicationController", "spec is Replicas"},
    {"DaemonSet", R"(
. is Deployment
spec.revisionHistoryLimit range 0
)"},
    {"StatefulSet defaults", R"(
spec.updateStrategy default {}
spec.updateStrategy.[type=].rollingUpdate default {"partition":0}
spec.updateStrategy.type default "RollingUpdate"
)"},
    {"StatefulSet", R"(
metadata.name label
spec.template.spec.activeDeadlineSeconds forbidden
spec.updateStrategy.[type=OnDelete].rollingUpdate forbidden
spec.selector|serviceName|volumeClaimTemplates immutable
spec.podManagementPolicy immutable "OrderedReady"
)"},
    {"StatefulSet", R"(
spec.template is Template
spec.serviceName label
spec.volumeClaimTemplates.*.spec is ClaimSpec
)",
     &Behaviour::server_checks_stateful_sets},
    {"StatefulSet", "spec.revisionHistoryLimit immutable 10",
     &Behaviour::stateful_history_limit_is_mutable, false},
    {"Job defaults", R"(
spec.[parallelism=].completions default 1
spec.parallelism default 1
)"},
    {"Job", R"(
[spec/manualSelector!=true].metadata.name longest 63
spec.[manualSelector=true].selector required
spec.template is Template
spec.[completionMode!=Indexed].backoffLimitPerIndex|successPolicy forbidden
spec.[completionMode=Indexed].parallelism range 0 100000
spec.[backoffLimitPerIndex=].maxFailedIndexes forbidden
spec.backoffLimitPerIndex|maxFailedIndexes range 0
spec.maxFailedIndexes at-most completions
spec.successPolicy.rules required
spec.[podFailurePolicy!=].template.spec.restartPolicy one-of Never
spec.[podFailurePolicy!=].podReplacementPolicy one-of Failed
spec.podFailurePolicy.rules.*.action required
spec.podFailurePolicy.rules.*.action one-of FailJob FailIndex Ignore Count
spec.[backoffLimitPerIndex=].podFailurePolicy.rules.*.action one-of FailJob Ignore Count
spec.podFailurePolicy.rules.* one onExitCodes onPodConditions
spec.podFailurePolicy.rules.*.onExitCodes.operator|values required
spec.podFailurePolicy.rules.*.onExitCodes.operator one-of In NotIn
spec.selector|podFailurePolicy|successPolicy|backoffLimitPerIndex|managedBy immutable
spec.completionMode immutable "NonIndexed"
spec.[completionMode!=Indexed].completions immutable
spec.[old:suspend!=true].template immutable
[old:status/startTime!=].spec.template immutable
spec.template immutable-but metadata/labels metadata/annotations spec/nodeSelector spec/affinity/nodeAffinity spec/tolerations spec/schedulingGates
)"},
    {"Service defaults", R"(
spec.ports.*.protocol default "TCP"
spec.[type!=ExternalName].clusterIP kept
spec.[old:type=NodePort|LoadBalancer].[type=|ClusterIP|ExternalName].externalTrafficPolicy dropped
spec.[old:type=NodePort|LoadBalancer].[type=|ClusterIP|ExternalName].ports.*.nodePort dropped
)"},
    {"Service", R"(
spec required
spec only selector ports type clusterIP clusterIPs externalIPs externalName sessionAffinity sessionAffinityConfig loadBalancerIP loadBalancerSourceRanges loadBalancerClass allocateLoadBalancerNodePorts externalTrafficPolicy internalTrafficPolicy healthCheckNodePort publishNotReadyAddresses ipFamilies ipFamilyPolicy trafficDistribution
spec.type one-of ClusterIP NodePort LoadBalancer ExternalName
spec.[type!=ExternalName].[clusterIP!=None].ports required
spec.ports.* only name port targetPort nodePort protocol appProtocol
spec.ports.*.port required
spec.ports.*.port range 1 65535
spec.ports.*.targetPort port 0 65535
spec.ports.*.nodePort range 0 65535
spec.ports.*.protocol one-of TCP UDP SCTP
spec.ports.*.name label
spec.[ports/1!=].ports.*.name required
spec.ports unique name
spec.ports unique port protocol
spec.[type=|ClusterIP].ports.*.[nodePort!=0].nodePort forbidden
spec.[type=|ClusterIP].[externalIPs=].externalTrafficPolicy forbidden
spec.[type!=LoadBalancer].loadBalancerClass|loadBalancerSourceRanges forbidden
spec.[type=ExternalName].externalName required
spec.[type=NodePort|LoadBalancer].[clusterIP=None].clusterIP forbidden
spec.clusterIP form AddressOrNone
spec.externalIPs.* form Address
spec.externalTrafficPolicy|internalTrafficPolicy one-of Cluster Local
spec.ipFamilyPolicy one-of SingleStack PreferDualStack RequireDualStack
spec.externalName form HostName
spec.[type=LoadBalancer].loadBalancerClass set-once
spec.sessionAffinity one-of None ClientIP
spec.[old:type!=ExternalName].[type!=ExternalName].clusterIP immutable
)"},

    // Nodes and policies.
    {"Node", R"(
spec.taints.*.timeAdded time
spec.podCIDR form AddressRange
spec.podCIDRs.* form AddressRange
spec.providerID text
spec.podCIDR|podCIDRs|providerID set-once
spec.externalID immutable
status.conditions.* only type status reason message lastHeartbeatTime lastTransitionTime
status.nodeInfo only kubeletVersion kubeProxyVersion architecture operatingSystem osImage kernelVersion containerRuntimeVersion machineID systemUUID bootID swap
)"},
    {"Namespace", "spec only finalizers"},
    {"PriorityClass", R"(
description text
preemptionPolicy filled
value immutable 0
preemptionPolicy immutable "PreemptLowerPriority"
)"},
    {"RuntimeClass", R"(
scheduling.tolerations unique
handler immutable
)"},
    {"PodDisruptionBudget", "status.currentHealthy|desiredHealthy|expectedPods range 0"},
    {"LimitRange", R"(
spec.limits unique type
spec.limits.*.[type=Pod].default|defaultRequest forbidden
spec.limits.*.[type=PersistentVolumeClaim].[min/storage=].max required
)"},

    // Storage.
    {"PersistentVolume", R"(
spec is Disk
spec.mountOptions.* text
spec.volumeMode filled
spec.csi immutable-but controllerExpandSecretRef
spec.volumeMode|local|hostPath|nfs|gcePersistentDisk|awsElasticBlockStore|azureDisk|azureFile|cinder|vsphereVolume|portworxVolume|iscsi|rbd|cephfs|fc|flexVolume|glusterfs immutable
)"},
    {"PersistentVolume", R"(
spec.volumeAttributesClassName filled
spec.[old:volumeAttributesClassName!=].volumeAttributesClassName required
)",
     &Behaviour::volume_attributes_classes},
    {"PersistentVolumeClaim", R"(
spec is ClaimSpec
spec.accessModes|selector|volumeMode|dataSource|dataSourceRef immutable
spec.resources immutable-but requests/storage
spec.volumeName set-once
)"},
    {"PersistentVolumeClaim", "[status/phase!=Bound].spec.volumeAttributesClassName immutable",
     &Behaviour::volume_attributes_classes},
    {"ClaimSpec", R"(
volumeMode filled
resources.limits.storage quantity
dataSource|dataSourceRef.kind|name required
dataSourceRef.[apiGroup=].kind one-of PersistentVolumeClaim
)"},
    {"StorageClass defaults", R"(
reclaimPolicy|volumeBindingMode filled
reclaimPolicy default "Delete"
volumeBindingMode default "Immediate"
)"},
    {"StorageClass", R"(
mountOptions.* text
allowedTopologies unique
allowedTopologies.*.matchLabelExpressions required
allowedTopologies.*.matchLabelExpressions.*.values unique
provisioner|parameters|reclaimPolicy|volumeBindingMode immutable
)"},
    {"CSINode", R"(
spec.drivers.*.name driver
spec.drivers.*.nodeID form NodeId
spec.drivers.*.topologyKeys unique
spec.drivers.*.topologyKeys.* key
)"},
    {"CSIDriver defaults", R"(
spec default {}
spec.attachRequired default true
spec.storageCapacity default false
spec.volumeLifecycleModes default ["Persistent"]
)"},
    {"CSIDriver", R"(
spec.attachRequired|podInfoOnMount|requiresRepublish|seLinuxMount flag
spec.fsGroupPolicy one-of ReadWriteOnceWithFSType File None
spec.volumeLifecycleModes.* one-of Persistent Ephemeral
spec.tokenRequests unique audience
spec.tokenRequests.*.expirationSeconds range 600
spec.attachRequired|volumeLifecycleModes immutable
)"},
    {"CSIDriver", "spec.nodeAllocatableUpdatePeriodSeconds forbidden",
     &Behaviour::attach_limit_hints, false},
    {"CSIStorageCapacity", "storageClassName|nodeTopology immutable"},
    {"VolumeAttachment", R"(
spec.attacher driver
spec.nodeName domain
spec.source.persistentVolumeName filled
spec.source.persistentVolumeName domain
spec immutable
)"},

    // Devices.
    {"DeviceClass", "spec.config.* is DeviceConfig"},
    {"ResourceSlice", R"(
spec.driver|nodeName immutable
spec.pool.name immutable
)"},
    {"ResourceClaim", R"(
spec.devices is DeviceClaim
spec immutable
status.reservedFor unique uid
status.allocation.devices.results.*.device label
status.[allocation!=].allocation set-once
)"},
    {"ResourceClaimTemplate", R"(
spec.spec.devices is DeviceClaim
spec immutable
)"},
    {"DeviceClaim", R"(
constraints|config.*.requests unique
config.* is DeviceConfig
)"},
    {"DeviceConfig", R"(
opaque required
opaque.driver|parameters required
opaque.driver driver
)"},
};

}  // namespace

std::span<const Shape> shapes() { return kShapes; }

}  // namespace schedscope
