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
dnsConfig.nameservers longest 3
dnsConfig.searches.* form HostName
dnsConfig.options.* only name value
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
resources only requests limits claims
resourceClaims.* only name resourceClaimName resourceClaimTemplateName
readinessGates.* only conditionType
readinessGates.*.conditionType required
readinessGates.*.conditionType key
os only name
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
securityContext.sysctls.* only name value
securityContext.sysctls.*.name required
securityContext.sysctls.*.name form Sysctl
securityContext.sysctls.*.value text
[hostNetwork=true].securityContext.sysctls.*.name not-starting net.
[hostIPC=true].securityContext.sysctls.*.name not-starting kernel.shm kernel.msg kernel.sem fs.mqueue.
topologySpreadConstraints.*.nodeAffinityPolicy|nodeTaintsPolicy filled
)"},
    {"PodSpec", R"(
[hostUsers=false].hostPID|hostIPC forbidden
. is HostNetworkUsers
. is UserNamespaceDevices
)",
     &Behaviour::user_namespaces},
    {"UserNamespaceDevices",
     "[hostUsers=false].containers|initContainers.*.volumeDevices forbidden",
     &Behaviour::user_namespaces_forbid_raw_devices},
    {"HostNetworkUsers", "[hostUsers=false].hostNetwork forbidden",
     &Behaviour::user_namespaces_with_host_network, false},
    {"PodSpec", "resources.claims forbidden", &Behaviour::pod_level_resources},
    {"PodSpec", "[os/name=windows].resources forbidden", &Behaviour::pod_level_refuses_windows},
    {"PodSpec", R"(
hostnameOverride domain
[hostNetwork=true].hostnameOverride forbidden
[setHostnameAsFQDN=true].hostnameOverride forbidden
)",
     &Behaviour::hostname_override},
    {"PodSpec", "hostnameOverride forbidden", &Behaviour::server_knows_hostname_override, false},
    {"PodSpec",
     "initContainers.*.[restartPolicy!=Always].resizePolicy.*.restartPolicy one-of NotRequired",
     &Behaviour::server_checks_init_resize_policy},
    {"PodSpec",
     "[restartPolicy=Never].containers|initContainers.*.resizePolicy.*.restartPolicy one-of "
     "NotRequired",
     &Behaviour::in_place_resize},
    {"Pod", "spec.volumes.*.image.reference required", &Behaviour::image_volumes},
    {"Volume", "image.pullPolicy one-of Always IfNotPresent Never", &Behaviour::image_volumes},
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
env.*.valueFrom is FieldSource
env.*.valueFrom.fieldRef.fieldPath form PodField
env.*.valueFrom.configMapKeyRef|secretKeyRef only name key optional
env.*.valueFrom.configMapKeyRef|secretKeyRef.key required
env.*.valueFrom.configMapKeyRef|secretKeyRef is Reference
envFrom.* only prefix configMapRef secretRef
envFrom.* one configMapRef secretRef
envFrom.*.configMapRef|secretRef only name optional
envFrom.*.configMapRef|secretRef is Reference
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
volumeDevices.* only name devicePath
volumeDevices.*.name|devicePath required
restartPolicyRules.* only action exitCodes
restartPolicyRules.*.exitCodes only operator values
restartPolicyRules.*.exitCodes.values.* range -2147483648
readinessProbe|livenessProbe|startupProbe is Probe
readinessProbe.terminationGracePeriodSeconds forbidden
livenessProbe|startupProbe.successThreshold range 0 1
lifecycle only postStart preStop stopSignal
lifecycle.postStart|preStop only exec httpGet tcpSocket sleep
lifecycle.postStart|preStop one exec httpGet tcpSocket sleep
lifecycle.postStart|preStop is Handler
securityContext only runAsUser runAsGroup runAsNonRoot seLinuxOptions windowsOptions seccompProfile appArmorProfile capabilities privileged allowPrivilegeEscalation readOnlyRootFilesystem procMount
securityContext is Security
securityContext.[allowPrivilegeEscalation=false].privileged forbidden
securityContext.capabilities only add drop
securityContext.capabilities.add|drop.* text
securityContext.[allowPrivilegeEscalation=false].capabilities.add.* form Capability
)"},
    {"Reference", R"(
name required
name domain
key form Key
optional flag
)"},
    {"FieldSource", R"(
fieldRef only apiVersion fieldPath
fieldRef.fieldPath required
resourceFieldRef only containerName resource divisor
resourceFieldRef.resource required
resourceFieldRef.resource form ResourceField
resourceFieldRef.[resource=limits.cpu|requests.cpu].divisor amount 0 1m 1
resourceFieldRef.[resource!=limits.cpu|requests.cpu].divisor amount 0 1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei
)"},
    {"Container", R"(
resizePolicy.*.resourceName|restartPolicy required
resizePolicy.*.resourceName one-of cpu memory
resizePolicy.*.restartPolicy one-of NotRequired RestartContainer
resizePolicy unique resourceName
)",
     &Behaviour::in_place_resize},
    {"Container", R"(
restartPolicy filled
restartPolicy one-of Always OnFailure Never
[restartPolicyRules!=].restartPolicy required
restartPolicyRules longest 20
restartPolicyRules.*.action|exitCodes required
restartPolicyRules.*.action one-of Restart RestartAllContainers
restartPolicyRules.*.exitCodes.operator required
restartPolicyRules.*.exitCodes.operator one-of In NotIn
restartPolicyRules.*.exitCodes.values longest 255
)",
     &Behaviour::container_restart_rules},
    {"Container", "restartPolicyRules forbidden", &Behaviour::server_drops_container_restart_policy,
     false},
    {"Container", "lifecycle.postStart|preStop.sleep.seconds range 1",
     &Behaviour::sleep_may_be_zero, false},
    {"Probe", R"(
. only exec httpGet tcpSocket grpc initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold terminationGracePeriodSeconds
. one exec httpGet tcpSocket grpc
. is Handler
initialDelaySeconds|timeoutSeconds|periodSeconds|successThreshold|failureThreshold range 0
)"},
    {"Handler", R"(
exec only command
exec.command required
exec.command.* text
httpGet only path port host scheme httpHeaders
httpGet.httpHeaders.* only name value
httpGet.httpHeaders.*.name required
httpGet.httpHeaders.*.name form HeaderName
httpGet.httpHeaders.*.value text
httpGet.scheme one-of HTTP HTTPS
tcpSocket only host port
grpc only port service
httpGet|tcpSocket|grpc.port required
httpGet|tcpSocket.port port 1 65535
grpc.port range 1 65535
sleep only seconds
)"},
    {"Security", R"(
runAsUser|runAsGroup|fsGroup range 0
runAsNonRoot|privileged|allowPrivilegeEscalation|readOnlyRootFilesystem flag
seLinuxOptions only user role type level
seccompProfile|appArmorProfile only type localhostProfile
seccompProfile|appArmorProfile.type required
seccompProfile|appArmorProfile.type one-of RuntimeDefault Localhost Unconfined
seccompProfile|appArmorProfile.[type=Localhost].localhostProfile required
seccompProfile|appArmorProfile.[type!=Localhost].localhostProfile forbidden
)"},
    {"Volume", R"(
. is Disk
emptyDir only medium sizeLimit
emptyDir.sizeLimit quantity
configMap only name items defaultMode optional
configMap.name required
secret only secretName items defaultMode optional
secret.secretName required
image only reference pullPolicy
downwardAPI only items defaultMode
projected only sources defaultMode
configMap|secret|downwardAPI|projected.defaultMode range 0 511
. is Files
projected.sources.* only configMap secret downwardAPI serviceAccountToken clusterTrustBundle podCertificate
projected.sources.* is Files
projected.sources.*.configMap|secret only name items optional
projected.sources.*.configMap|secret.name required
projected.sources.*.serviceAccountToken only audience expirationSeconds path
projected.sources.*.serviceAccountToken.path required
projected.sources.*.serviceAccountToken.expirationSeconds range 600
persistentVolumeClaim.readOnly flag
csi only driver readOnly fsType volumeAttributes nodePublishSecretRef
ephemeral.volumeClaimTemplate.metadata only labels annotations creationTimestamp
ephemeral.volumeClaimTemplate.spec is ClaimSpec
)"},
    {"Files", R"(
configMap|secret.items.* only key path mode
configMap|secret.items.*.key required
configMap|secret|downwardAPI.items.*.path required
configMap|secret|downwardAPI.items.*.path form RelativePath
configMap|secret|downwardAPI.items.*.mode range 0 511
downwardAPI.items.* only path mode fieldRef resourceFieldRef
downwardAPI.items.* one fieldRef resourceFieldRef
downwardAPI.items.* is FieldSource
downwardAPI.items.*.fieldRef.fieldPath form MetadataField
)"},
    {"Disk", R"(
hostPath only path type
local only path fsType
nfs only server path readOnly
hostPath|local|nfs.path required
hostPath|local.path form Path
hostPath.type one-of Directory DirectoryOrCreate File FileOrCreate Socket CharDevice BlockDevice
nfs.server required
nfs.path form AbsolutePath
csi.driver driver
csi.volumeAttributes texts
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
spec.volumeClaimTemplates.*.spec only accessModes resources selector volumeName storageClassName volumeMode volumeAttributesClassName dataSource dataSourceRef
)"},
    {"StatefulSet", R"(
spec.template is Template
spec.volumeClaimTemplates.*.spec is ClaimSpec
)",
     &Behaviour::server_checks_stateful_sets},
    {"StatefulSet", "spec.serviceName label", &Behaviour::server_checks_stateful_service_name},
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
spec.successPolicy|podFailurePolicy only rules
spec.successPolicy.rules required
spec.successPolicy.rules.* only succeededCount succeededIndexes
spec.[podFailurePolicy!=].template.spec.restartPolicy one-of Never
spec.[podFailurePolicy!=].podReplacementPolicy one-of Failed
spec.podFailurePolicy.rules.* only action onExitCodes onPodConditions
spec.podFailurePolicy.rules.*.action required
spec.podFailurePolicy.rules.*.action one-of FailJob FailIndex Ignore Count
spec.[backoffLimitPerIndex=].podFailurePolicy.rules.*.action one-of FailJob Ignore Count
spec.podFailurePolicy.rules.* one onExitCodes onPodConditions
spec.podFailurePolicy.rules.*.onPodConditions.* only type status
spec.podFailurePolicy.rules.*.onPodConditions.*.status one-of True False Unknown
spec.podFailurePolicy.rules.*.onExitCodes only containerName operator values
spec.podFailurePolicy.rules.*.onExitCodes.operator|values required
spec.podFailurePolicy.rules.*.onExitCodes.operator one-of In NotIn
spec.selector|podFailurePolicy|successPolicy|backoffLimitPerIndex|managedBy immutable
spec.completionMode immutable "NonIndexed"
spec.[completionMode!=Indexed].completions immutable
spec.[old:suspend!=true].template immutable
)"},
    {"Job", "[old:status/startTime!=].spec.template immutable",
     &Behaviour::started_job_template_is_mutable, false},
    {"Job", R"(
spec.template immutable-but metadata/labels metadata/annotations spec/nodeSelector spec/affinity/nodeAffinity spec/tolerations spec/schedulingGates
)",
     &Behaviour::suspended_job_can_be_resized, false},
    {"Job", R"(
spec.template immutable-but metadata/labels metadata/annotations spec/nodeSelector spec/affinity/nodeAffinity spec/tolerations spec/schedulingGates spec/containers/*/resources spec/initContainers/*/resources
)",
     &Behaviour::suspended_job_can_be_resized},
    {"Service defaults", R"(
spec.ports.*.protocol default "TCP"
spec.[type!=ExternalName].clusterIP kept
spec.[old:type=NodePort|LoadBalancer].[type=|ClusterIP|ExternalName].externalTrafficPolicy dropped
spec.[old:type=NodePort|LoadBalancer].[type=|ClusterIP|ExternalName].ports.*.nodePort dropped
spec.[old:healthCheckNodePort!=].[type!=LoadBalancer].healthCheckNodePort dropped
spec.[old:healthCheckNodePort!=].[externalTrafficPolicy!=Local].healthCheckNodePort dropped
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
spec.ports.*.protocol one-of TCP UDP SCTP
spec.ports.*.name label
spec.[ports/1!=].ports.*.name required
spec.ports unique name
spec.ports unique port protocol
spec.[type=|ClusterIP].ports.*.[nodePort!=0].nodePort forbidden
spec.ports.*.[nodePort!=0].nodePort range 30000 32767
spec.ports unique nodePort protocol
spec.[type!=LoadBalancer].[healthCheckNodePort!=0].healthCheckNodePort forbidden
spec.[externalTrafficPolicy!=Local].[healthCheckNodePort!=0].healthCheckNodePort forbidden
spec.[type=|ClusterIP].[externalIPs=].externalTrafficPolicy forbidden
spec.[type!=LoadBalancer].loadBalancerClass|loadBalancerSourceRanges forbidden
spec.[type=ExternalName].externalName required
spec.[type=NodePort|LoadBalancer].[clusterIP=None].clusterIP forbidden
spec.clusterIP form AddressOrNone
spec.externalIPs.* form Address
spec.loadBalancerSourceRanges.* form AddressRange
spec.ipFamilies.* one-of IPv4 IPv6
spec.externalTrafficPolicy|internalTrafficPolicy one-of Cluster Local
spec.ipFamilyPolicy one-of SingleStack PreferDualStack RequireDualStack
spec.externalName form HostName
spec.[type=LoadBalancer].loadBalancerClass set-once
spec.sessionAffinity one-of None ClientIP
spec.[sessionAffinity=ClientIP].sessionAffinityConfig.clientIP.timeoutSeconds range 1 86400
spec.[old:type!=ExternalName].[type!=ExternalName].clusterIP immutable
)"},

    // Nodes and policies.
    {"Node", R"(
spec.taints.*.timeAdded time
spec.podCIDR form AddressRange
spec.podCIDRs.* form AddressRange
spec.podCIDRs longest 2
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
scheduling.tolerations.*.operator one-of Equal Exists
handler immutable
)"},
    {"PodDisruptionBudget", "status.currentHealthy|desiredHealthy|expectedPods range 0"},
    {"CustomResourceDefinition", "spec.scope one-of Cluster Namespaced"},
    {"ResourceQuota", "spec.scopes immutable []"},
    {"LimitRange", R"(
spec.limits unique type
spec.limits.*.[type=Pod].default|defaultRequest forbidden
spec.limits.*.[type=PersistentVolumeClaim].[min/storage=].max required
)"},

    // Storage.
    {"PersistentVolume", R"(
spec is Disk
spec.[hostPath/path=/].persistentVolumeReclaimPolicy one-of Retain Delete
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
[dataSourceRef!=].dataSource same-as dataSourceRef
)"},
    {"StorageClass defaults", R"(
reclaimPolicy|volumeBindingMode filled
reclaimPolicy default "Delete"
volumeBindingMode default "Immediate"
)"},
    {"StorageClass", R"(
mountOptions.* text
parameters no-empty-key
allowedTopologies unique
allowedTopologies.*.matchLabelExpressions required
allowedTopologies.*.matchLabelExpressions.*.values unique
provisioner|reclaimPolicy|volumeBindingMode immutable
parameters immutable {}
)"},
    {"StorageClass", "parameters immutable", &Behaviour::class_parameters_may_become_empty, false},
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
spec.attachRequired|podInfoOnMount|requiresRepublish|seLinuxMount|serviceAccountTokenInSecrets flag
spec.[serviceAccountTokenInSecrets!=].tokenRequests required
spec.fsGroupPolicy one-of ReadWriteOnceWithFSType File None
spec.volumeLifecycleModes.* one-of Persistent Ephemeral
spec.tokenRequests unique audience
spec.tokenRequests.*.expirationSeconds range 600
spec.attachRequired|volumeLifecycleModes immutable
)"},
    {"CSIDriver", "spec.nodeAllocatableUpdatePeriodSeconds forbidden",
     &Behaviour::attach_limit_hints, false},
    {"CSIDriver", "spec.nodeAllocatableUpdatePeriodSeconds range 10",
     &Behaviour::attach_limits_are_mutable},
    {"CSIStorageCapacity", "storageClassName|nodeTopology immutable"},
    {"VolumeAttachment", R"(
spec.attacher driver
spec.nodeName domain
spec.source.persistentVolumeName filled
spec.source.persistentVolumeName domain
spec immutable
)"},

    // Pod groups.
    {"PodGroup defaults", "spec.priority|priorityClassName kept"},
    {"PodGroup", "spec immutable", &Behaviour::pod_groups_are_beta, false},
    {"PodGroup", "spec immutable-but schedulingPolicy/gang/minCount",
     &Behaviour::pod_groups_are_beta},
    {"Workload", "spec immutable", &Behaviour::pod_groups_are_beta, false},
    {"Workload", R"(
spec.controllerRef immutable
spec.podGroupTemplates.* immutable-but schedulingPolicy/gang/minCount
)",
     &Behaviour::pod_groups_are_beta},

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
