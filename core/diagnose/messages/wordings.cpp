#include "diagnose/messages/wordings.h"

#include <algorithm>

#include "diagnose/messages/taints.h"

namespace schedscope {
namespace {

constexpr std::string_view kNodes = "kubectl get nodes";
constexpr std::string_view kNodeLabels = "kubectl get nodes --show-labels";
constexpr std::string_view kNodeUse = "kubectl describe nodes";
constexpr std::string_view kNodeTaints =
    "kubectl get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key'";
constexpr std::string_view kPodPlaces = "kubectl get pods -A -o wide --show-labels";
constexpr std::string_view kClaims = "kubectl get pvc,storageclasses -A";
constexpr std::string_view kVolumes = "kubectl describe pv";
constexpr std::string_view kDevices = "kubectl get resourceclaims,resourceslices,deviceclasses -A";
constexpr std::string_view kGroups = "kubectl get podgroups -A";
constexpr std::string_view kAutoscaler =
    "kubectl describe configmap cluster-autoscaler-status -n kube-system";
constexpr std::string_view kPools = "kubectl describe nodepools";
constexpr std::string_view kLimitRanges = "kubectl describe limitranges -A";
constexpr std::string_view kWebhooks =
    "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations";
constexpr std::string_view kQuotas = "kubectl describe resourcequotas -A";

using enum Place;
// "|" separates the wordings of one clause. Of two that match the same text, the first counts.
// clang-format off
constexpr Wording kWordings[] = {
  {Filter, "node(s) were unschedulable", "NodeUnschedulable", "Clause.Cordoned", "Try.Uncordon", kNodes},
  {Predicate, "NodeUnschedulable", "NodeUnschedulable", "Clause.Cordoned", "Try.Uncordon", kNodes},
  {OldFilter, "node(s) were not ready|node(s) had disk pressure|node(s) had memory pressure|node(s) had pid pressure|node(s) were out of disk space|node(s) had unavailable network|node(s) had unknown conditions", "NodeUnschedulable", "Clause.Unhealthy", "Try.RepairNode", kNodeUse},
  {Predicate, "NodeNotReady|NodeUnderDiskPressure|NodeUnderMemoryPressure|NodeOutOfDisk|NodeNetworkUnavailable", "NodeUnschedulable", "Clause.Unhealthy", "Try.RepairNode", kNodeUse},
  {Filter, "node(s) didn't match the requested node name", "NodeName", "Clause.OtherName", {}, {}},
  {OldFilter, "node(s) didn't match the requested hostname", "NodeName", "Clause.OtherName", {}, {}},
  {Filter, "node(s) had untolerated taint {{name}: {value}}|node(s) had taint {{name}: {value}}, that the pod didn't tolerate", "TaintToleration", "Clause.Taint", {}, kNodeTaints},
  {Filter, "node(s) had untolerated taint(s)", "TaintToleration", "Clause.UnnamedTaint", "Try.ListTaints", kNodeTaints},
  {OldFilter, "node(s) had taints that the pod didn't tolerate", "TaintToleration", "Clause.UnnamedTaint", "Try.ListTaints", kNodeTaints},
  {Predicate, "PodToleratesNodeTaints", "TaintToleration", "Clause.UnnamedTaint", "Try.ListTaints", kNodeTaints},
  {Filter, "node(s) didn't match Pod's node affinity/selector", "NodeAffinity", "Clause.Labels", "Try.CompareLabels", kNodeLabels},
  {OldFilter, "node(s) didn't match Pod's node affinity|node(s) didn't match node selector", "NodeAffinity", "Clause.Labels", "Try.CompareLabels", kNodeLabels},
  {Predicate, "MatchNodeSelector", "NodeAffinity", "Clause.Labels", "Try.CompareLabels", kNodeLabels},
  {Filter, "node(s) didn't match scheduler-enforced node affinity", "NodeAffinity", "Clause.ProfileLabels", "Try.OtherProfile", kNodeLabels},
  {EveryNode, "pod affinity terms conflict", "NodeAffinity", "Clause.NamesConflict", "Try.OneNodeName", {}},
  {Filter, "node(s) didn't satisfy plugin(s) [{detail}]|node(s) didn't satisfy plugin(s) [{detail}] simultaneously|node(s) didn't satisfy plugin {name}|node is filtered out by the prefilter result", "PreFilter", "Clause.RuledOut", "Try.ReadTheRest", {}},
  {Filter, "node(s) didn't have free ports for the requested pod ports", "NodePorts", "Clause.PortTaken", "Try.DropHostPort", kPodPlaces},
  {Predicate, "PodFitsHostPorts", "NodePorts", "Clause.PortTaken", "Try.DropHostPort", kPodPlaces},
  {OldFilter, "Insufficient pods", "NodeResourcesFit", "Clause.PodLimit", "Try.RaisePodLimit", kNodeUse},
  {Filter, "Insufficient {name}", "NodeResourcesFit", "Clause.Insufficient", "Try.MakeRoom", kNodeUse},
  {Filter, "Too many pods", "NodeResourcesFit", "Clause.PodLimit", "Try.RaisePodLimit", kNodeUse},
  {EveryNode, "Pod has a restartable init container and the SidecarContainers feature is disabled", "NodeResourcesFit", "Clause.NoSidecars", {}, {}},

  {Filter, "node(s) had no available disk", "VolumeRestrictions", "Clause.DiskInUse", "Try.StopOtherUser", kPodPlaces},
  {Predicate, "NoDiskConflict", "VolumeRestrictions", "Clause.DiskInUse", "Try.StopOtherUser", kPodPlaces},
  {Filter, "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod|node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode", "VolumeRestrictions", "Clause.ClaimInUse", "Try.StopOtherUser", kPodPlaces},
  {Filter, "node(s) exceed max volume count", "NodeVolumeLimits", "Clause.AttachLimit", "Try.MoreAttachments", "kubectl describe csinodes"},
  {Predicate, "MaxVolumeCount", "NodeVolumeLimits", "Clause.AttachLimit", "Try.MoreAttachments", kNodeUse},
  {Filter, "{name} CSI driver is not installed on the node", "NodeVolumeLimits", "Clause.NoDriver", "Try.RunDriver", "kubectl describe csinodes"},
  {Filter, "node(s) had volume node affinity conflict|node(s) didn't match PersistentVolume's node affinity", "VolumeBinding", "Clause.VolumeElsewhere", "Try.NodeByVolume", kVolumes},
  {Filter, "node(s) didn't find available persistent volumes to bind", "VolumeBinding", "Clause.NoVolume", "Try.ProvideVolume", kClaims},
  {Filter, "node(s) did not have enough free storage", "VolumeBinding", "Clause.NoStorage", "Try.SmallerClaim", "kubectl describe csistoragecapacities -A"},
  {Filter, "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)|pvc(s) bound to non-existent pv(s)", "VolumeBinding", "Clause.VolumeGone", "Try.RestoreVolume", kClaims},
  {Filter, "node(s) had no available volume zone", "VolumeZone", "Clause.VolumeElsewhere", "Try.NodeByVolume", kVolumes},
  {Predicate, "NoVolumeZoneConflict", "VolumeZone", "Clause.VolumeElsewhere", "Try.NodeByVolume", kVolumes},
  {EveryNode, "pod has unbound immediate PersistentVolumeClaims|pod has unbound PersistentVolumeClaims|PersistentVolumeClaim is not bound: \"{name}\"|PersistentVolume had no name|PersistentVolumeClaim had no pv name and storageClass name", "VolumeBinding", "Clause.ClaimUnbound", "Try.ReadClaimEvents", "kubectl describe pvc -A"},
  {EveryNode, "persistentvolumeclaim \"{name}\" not found|could not find v1.PersistentVolumeClaim \"{name}\"", "VolumeBinding", "Clause.ClaimMissing", "Try.CreateClaim", kClaims},
  {EveryNode, "persistentvolumeclaim \"{name}\" is being deleted|resourceclaim \"{name}\" is being deleted", {}, "Clause.ClaimDeleted", "Try.RemakeClaim", {}},
  {EveryNode, "persistentvolume \"{name}\" not found|persistentvolumeclaim \"{claim}\" bound to non-existent persistentvolume \"{name}\"", "VolumeBinding", "Clause.VolumeGone", "Try.RestoreVolume", kClaims},
  {EveryNode, "waiting for ephemeral volume controller to create the persistentvolumeclaim \"{name}\"|pod \"{name}\": ResourceClaim not created yet", {}, "Clause.ClaimNotMade", "Try.ReadPodEvents", {}},
  {EveryNode, "PVC {name} was not created for pod {pod} (pod is not owner)|ResourceClaim {name} was not created for pod {pod} (pod is not owner)", {}, "Clause.ForeignClaim", "Try.Rename", {}},

  {Filter, "node(s) didn't match pod topology spread constraints", "PodTopologySpread", "Clause.Skew", "Try.RoomInEmptiest", kPodPlaces},
  {Filter, "node(s) didn't match pod topology spread constraints (missing required label)", "PodTopologySpread", "Clause.NoTopologyKey", "Try.CompareKey", kNodeLabels},
  {Filter, "node(s) didn't match pod affinity rules", "InterPodAffinity", "Clause.Affinity", "Try.FindPartner", kPodPlaces},
  {Filter, "node(s) didn't match pod anti-affinity rules", "InterPodAffinity", "Clause.AntiAffinity", "Try.MoreDomains", kPodPlaces},
  {Filter, "node(s) didn't satisfy existing pods anti-affinity rules", "InterPodAffinity", "Clause.OthersAntiAffinity", "Try.ReadOthersRule", kPodPlaces},
  {Filter, "node(s) didn't match pod affinity/anti-affinity|node(s) didn't match pod affinity/anti-affinity rules", "InterPodAffinity", "Clause.EitherAffinity", {}, kPodPlaces},
  {Predicate, "MatchInterPodAffinity|PodAffinityRulesNotMatch|PodAntiAffinityRulesNotMatch|ExistingPodsAntiAffinityRulesNotMatch", "InterPodAffinity", "Clause.EitherAffinity", {}, kPodPlaces},

  {Filter, "cannot allocate all claims|cannot fit resource|cannot schedule extended resource claim", "DynamicResources", "Clause.NoDevices", "Try.CompareDevices", kDevices},
  {Filter, "resourceclaim not available on the node", "DynamicResources", "Clause.DevicesElsewhere", {}, kDevices},
  {Filter, "timed out trying to allocate devices|asked by caller to stop allocating devices: context deadline exceeded", "DynamicResources", "Clause.DeviceTimeout", {}, kDevices},
  {Filter, "invalid resource pools were encountered", "DynamicResources", "Clause.InvalidPool", "Try.ReadDriverLog", kDevices},
  {EveryNode, "request {request}: device class {name} does not exist", "DynamicResources", "Clause.NoDeviceClass", "Try.InstallDriver", kDevices},
  {EveryNode, "could not find ResourceClaim \"{name}\"", "DynamicResources", "Clause.ClaimMissing", "Try.CreateClaim", kDevices},
  {EveryNode, "resource claim {name} is in the process of being allocated|resourceclaim in use", "DynamicResources", "Clause.ClaimBusy", {}, kDevices},
  {Filter, "node(s) didn't match Pod's required features|node declared features check failed - unsatisfied requirements: {name}", "NodeDeclaredFeatures", "Clause.OldKubelet", "Try.UpgradeKubelet", kNodes},

  {EveryNode, "no nodes available to schedule pods", {}, "Clause.NoNodes", "Try.JoinNodes", kNodes},
  {EveryNode, "nodeinfo not found for node name \"{name}\"", {}, "Clause.NodeHasGone", {}, {}},
  {EveryNode, "skip schedule deleting pod: {name}", {}, "Clause.Deleted", {}, {}},
  {EveryNode, "waiting for scheduling gates: [{detail}]|Scheduling is blocked due to non-empty scheduling gates", "SchedulingGates", "Clause.Gated", "Try.AskGateOwner", {}},
  {EveryNode, "waiting for the preemption for this pod to be finished|waiting for the preemption for this pod group to be finished|pod group is waiting for preemption to complete", "DefaultPreemption", "Clause.Preempting", {}, {}},
  {EveryNode, "running PreBind plugin \"VolumeBinding\": binding volumes: {detail}", "VolumeBinding", "Clause.VolumeNotMade", "Try.ReadClaimEvents", "kubectl describe pvc -A"},
  {EveryNode, "running PreBind plugin \"{name}\": {detail}|running Bind plugin \"{name}\": {detail}|running Reserve plugin \"{name}\": {detail}|Binding rejected: {detail}", {}, "Clause.BindingFailed", {}, {}},
  {EveryNode, "rejected due to timeout after waiting {time} at plugin {name}", {}, "Clause.PermitTimeout", {}, {}},
  {EveryNode, "pod group is unschedulable|minCount ({count}) cannot be satisfied: {placed} scheduled, {left} remaining|failed to schedule other pod from a pod group", "GangScheduling", "Clause.GroupDoesNotFit", "Try.ReadOtherMembers", kGroups},
  {EveryNode, "waiting for minCount pods from a gang to be scheduled|waiting for minCount pods from a gang to be scheduled, one or more plugins asked to wait and no plugin rejected pod", "GangScheduling", "Clause.WaitsForMembers", "Try.ReadOtherMembers", kGroups},
  {EveryNode, "waiting for minCount pods from a gang to appear in scheduling queue", "GangScheduling", "Clause.TooFewMembers", {}, kGroups},
  {EveryNode, "waiting for pods's pod group \"{name}\" to appear in scheduling queue", "GangScheduling", "Clause.NoPodGroup", {}, kGroups},
  {EveryNode, "all pods in a single pod group should have the same {detail}", "GangScheduling", "Clause.MembersDiffer", {}, kGroups},
  {EveryNode, "no feasible placements found|0/{count} placements are available, first placement status: {detail}", "TopologyPlacementGenerator", "Clause.NoPlacement", {}, kGroups},
  {EveryNode, "cannot determine domain for already scheduled pods: {detail}", "TopologyPlacementGenerator", "Clause.NoCommonDomain", "Try.CompareKey", kNodeLabels},

  {PostFilter, "No preemption victims found for incoming pod|No preemption victims found for incoming preemptor|No victims found on node {node} for preemptor pod {pod}", "DefaultPreemption", "Clause.NoVictims", {}, {}},
  {PostFilter, "Preemption is not helpful for scheduling", "DefaultPreemption", "Clause.EvictionIsNoHelp", {}, {}},
  {PostFilter, "not eligible due to preemptionPolicy=Never", "DefaultPreemption", "Clause.NeverPreempts", {}, {}},
  {PostFilter, "not eligible due to a terminating pod on the nominated node|ongoing preemption on nominated nodes|found a potential placement for pod on node {node}, preempting {count} victims|found a placement for podgroup, preempting {count} victims", "DefaultPreemption", "Clause.Preempting", {}, {}},
  {PostFilter, "not eligible due to placement-based pod group scheduling limitation|workload aware preemption is not supported for pod groups with scheduling constraints", "DefaultPreemption", "Clause.PlacedGroupNeverPreempts", {}, {}},
  {PostFilter, "not eligible due to workload aware preemption enabled", "DefaultPreemption", "Clause.GroupPreempts", {}, {}},
  {PostFilter, "no new claims to deallocate|still not schedulable|not found|plugin disabled", "DynamicResources", "Clause.NoDevicesToFree", {}, {}},
  {PostFilter, "deallocation of ResourceClaim completed|deletion of ResourceClaim completed|ResourceClaim unreserved for PodGroup", "DynamicResources", "Clause.DevicesFreed", {}, {}},

  {GroupCause, "max node group size reached|max limit reached", {}, "Clause.GroupAtMaximum", "Try.RaiseMaximum", kAutoscaler},
  {GroupCause, "in backoff after failed scale-up", {}, "Clause.GroupInBackoff", "Try.ReadCloudError", kAutoscaler},
  {GroupCause, "not ready for scale-up", {}, "Clause.GroupNotReady", "Try.RepairNode", kAutoscaler},
  {GroupCause, "max cluster {detail} limit reached|max total nodes in cluster reached|exceeded quota: \"{name}\", resources: {resource}|exceeded quota: \"{name}\", resources: cpu, memory", {}, "Clause.ClusterAtLimit", "Try.RaiseClusterLimit", kAutoscaler},

  {PoolCause, "did not tolerate {name}={value}:{effect}|did not tolerate taint (taint={name}={value}:{effect})|did not tolerate taint (taint={name}:{effect})", {}, "Clause.PoolTaint", "Try.TolerateIfMeant", kPools},
  {PoolCause, "incompatible requirements, label \"{name}\" does not have known values{detail}", {}, "Clause.PoolLacksLabel", "Try.WidenPool", kPools},
  {PoolCause, "incompatible requirements, key {name}, {detail}", {}, "Clause.PoolOtherValue", "Try.WidenPool", kPools},
  {PoolCause, "incompatible requirements{detail}|incompatible volume requirements{detail}", {}, "Clause.PoolRequirements", "Try.WidenPool", kPools},
  {PoolCause, "no instance type {detail}|nodepool requirements filtered out all available instance types", {}, "Clause.NoInstanceType", "Try.WidenTypes", kPools},
  {PoolCause, "all available instance types exceed limits for nodepool{detail}|all available instance types exceed provisioner limits|node limits have been exhausted for nodepool{detail}", {}, "Clause.PoolAtLimit", "Try.RaisePoolLimit", kPools},
  {PoolCause, "unsatisfiable topology constraint for {detail}", {}, "Clause.PoolTopology", "Try.WidenPool", kPools},
  {PoolCause, "no nodepools found|no provisioners found|no dynamic nodepools found", {}, "Clause.NoPools", {}, kPools},

  {Admission, "exceeded quota: {name}, requested: {detail}", {}, "Clause.QuotaExceeded", "Try.RaiseQuota", kQuotas},
  {Admission, "failed quota: {name}: must specify {detail}", {}, "Clause.QuotaNeedsAmounts", "Try.StateAmounts", kQuotas},
  {Admission, "status unknown for quota: {name}, resources: {detail}", {}, "Clause.QuotaUnknown", {}, kQuotas},
  {Admission, "insufficient quota to match these scopes: [{detail}]", {}, "Refused.QuotaScope", {}, kQuotas},
  {Admission, "maximum {name} usage per {type} is {amount}, but {side} is {asked}|minimum {name} usage per {type} is {amount}, but {side} is {asked}|maximum {name} usage per {type} is {amount}. No {side} is specified|minimum {name} usage per {type} is {amount}. No {side} is specified", {}, "Clause.OutsideLimitRange", "Try.MeetLimitRange", kLimitRanges},
  {Admission, "no PriorityClass with name {name} was found", {}, "Clause.NoPriorityClass", "Try.CreateClass", "kubectl get priorityclasses"},
  {Admission, "pod rejected: RuntimeClass \"{name}\" not found", {}, "Clause.NoRuntimeClass", "Try.CreateClass", "kubectl get runtimeclasses"},
  {Admission, "error looking up service account {account}: serviceaccount \"{name}\" not found", {}, "Clause.NoServiceAccount", "Try.CreateAccount", "kubectl get serviceaccounts -A"},
  {OwnersRefusal, "{name} max limit to request ratio per {type} is {amount}", {}, "Clause.OutsideLimitRange", "Try.MeetLimitRange", kLimitRanges},
  {OwnersRefusal, "violates PodSecurity \"{name}:{version}\"", {}, "Clause.PodSecurity", "Try.ChangeListedFields", "kubectl get namespaces --show-labels"},
  {OwnersRefusal, "unable to validate against any security context constraint", {}, "Clause.SecurityContextConstraints", "Try.ChangeListedFields", {}},
  {OwnersRefusal, "admission webhook \"{name}\" denied the request|ValidatingAdmissionPolicy '{name}' with binding '{binding}' denied request", {}, "Clause.Denied", "Try.ChangeListedFields", {}},
  {OwnersRefusal, "failed calling webhook \"{name}\":", {}, "Refused.WebhookDown", {}, kWebhooks},
  {OwnersRefusal, "Pod \"{pod}\" is invalid", {}, "Clause.InvalidPod", "Try.ChangeListedFields", kLimitRanges},

  {CloudFailure, "Node scale up in zones {detail} associated with this pod failed: GCE quota exceeded", {}, "Clause.CloudQuota", "Try.RaiseCloudQuota", kAutoscaler},
  {CloudFailure, "Node scale up in zones {detail} associated with this pod failed: GCE out of resources", {}, "Clause.CloudHasNoMachines", "Try.OtherZoneOrType", kAutoscaler},
  {CloudFailure, "Node scale up in zones {detail} associated with this pod failed: IP space exhausted", {}, "Clause.CloudHasNoAddresses", "Try.WidenSubnet", kAutoscaler},
  {CloudFailure, "Node scale up in zones {detail} associated with this pod failed|Scale-up failed for group {name}:|Failed adding {count} nodes to group {name} due to {cause}", {}, "Clause.CloudRefuses", "Try.ReadCloudError", kAutoscaler},
  {CloudFailure, "Nodes added to group {name} failed to register within {time}", {}, "Clause.NodesDidNotJoin", "Try.ReadCloudError", kAutoscaler},

  {Fargate, "Pod not supported on Fargate: {detail}", {}, "Around.FargateLimits", "Try.LeaveFargate", {}},
  {Fargate, "Misconfigured Fargate Profile: {detail}", {}, "Clause.BadFargateProfile", {}, {}},
  {Fargate, "Pod provisioning timed out (will retry) for pod: {pod}", {}, "Clause.FargateTimeout", {}, {}},

  {Kubelet, "The node was low on resource: memory", {}, "Stopped.LowOnMemory", {}, kNodeUse},
  {Kubelet, "The node was low on resource: ephemeral-storage|The node was low on resource: inodes", {}, "Stopped.LowOnDisk", {}, kNodeUse},
  {Kubelet, "The node was low on resource: pids", {}, "Stopped.LowOnProcesses", {}, kNodeUse},
  {Kubelet, "Pod ephemeral local storage usage exceeds the total limit of containers {amount}|Container {container} exceeded its local ephemeral storage limit|Usage of EmptyDir volume \"{volume}\" exceeds the limit", {}, "Stopped.OverStorageLimit", {}, {}},
  {Kubelet, "The node had condition: [{detail}]", {}, "Stopped.RefusedUnderPressure", "Try.RepairNode", kNodeUse},
  {Kubelet, "Node didn't have enough resource: {name}, requested: {asked}, used: {used}, capacity: {amount}", {}, "Clause.NodeWasFull", {}, kNodeUse},
  {Kubelet, "Preempted in order to admit critical pod", {}, "Stopped.ForCriticalPod", {}, kNodeUse},
  {Kubelet, "error processing PVC {name}: PVC is not bound", {}, "Clause.ClaimNeverBound", "Stopped.UseSelector", kClaims},

  {Victim, "Preempted by pod {pod} on node {name}|Preempted by a pod on node {name}|Preempted by {pod} on node {name}", "DefaultPreemption", "Clause.Preempted", {}, "kubectl get priorityclasses"},
};
// clang-format on

struct Spelling {
  std::string_view pattern;
  const Wording* wording;
};

const std::vector<Spelling>& spellings() {
  static const std::vector<Spelling> kSpellings = [] {
    std::vector<Spelling> all;
    for (const Wording& wording : kWordings) {
      for (const std::string_view pattern : split(wording.pattern, "|"))
        all.push_back({pattern, &wording});
    }
    return all;
  }();
  return kSpellings;
}

Reason advice_on_extended_resource(std::string_view name) {
  if (name == "vpc.amazonaws.com/pod-eni") return Reason("Around.PodEni");
  if (name == "vpc.amazonaws.com/PrivateIPv4Address") return Reason("Around.WindowsAddress");
  return Reason("Try.CheckDevicePlugin");
}

Clause clause_of(const Wording& wording, std::string text, Captures captures) {
  Clause clause{.text = std::move(text),
                .plugin = wording.plugin,
                .name = captures["name"],
                .is_known = true,
                .is_about_pod = wording.place == EveryNode,
                .meaning = Reason(wording.meaning),
                .command = std::string(wording.command)};
  if (!clause.name.empty()) clause.meaning.set("name", clause.name);
  if (wording.advice.code) clause.advice = Reason(*wording.advice.code);
  if (clause.meaning.is("Clause.Taint") || clause.meaning.is("Clause.PoolTaint"))
    clause.advice =
        advice_on_taint({.key = Symbol(clause.name), .value = Symbol(captures["value"])});
  if (clause.meaning.is("Clause.Insufficient") && clause.name.find('/') != std::string::npos) {
    clause.meaning = Reason("Clause.InsufficientExtended").with("name", clause.name);
    clause.advice = advice_on_extended_resource(clause.name);
  }
  return clause;
}

}  // namespace

std::optional<KnownClause> take_known_clause(Cursor& cursor, std::initializer_list<Place> places) {
  const Spelling* longest = nullptr;
  std::size_t furthest = 0;
  for (const Spelling& spelling : spellings()) {
    if (!cursor.may_see(spelling.pattern) ||
        std::ranges::count(places, spelling.wording->place) == 0)
      continue;
    Cursor trial = cursor.fresh();
    if (!trial.take(spelling.pattern) || trial.position() <= furthest) continue;
    furthest = trial.position();
    longest = &spelling;
  }
  if (!longest) return std::nullopt;
  const std::size_t start = cursor.spelt().size();
  Captures captures;
  cursor.take(longest->pattern, &captures);
  return KnownClause{
      clause_of(*longest->wording, cursor.spelt().substr(start), std::move(captures)),
      longest->wording->place};
}

bool is_resource_name(std::string_view word) {
  return has_word("cpu memory ephemeral-storage", word) || word.starts_with("hugepages-") ||
         word.find('/') != std::string_view::npos;
}

}  // namespace schedscope
