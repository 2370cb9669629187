#include "diagnose/platform/node_marks.h"

namespace schedscope {
namespace {

// Keys, separated by spaces. A * at either end stands for any text. The first row that fits
// decides.
constexpr std::pair<TaintPurpose, std::string_view> kTaintKeys[] = {
    {TaintPurpose::Leaving,
     "ToBeDeletedByClusterAutoscaler karpenter.sh/disrupted karpenter.sh/disruption "
     "cloud.google.com/impending-node-termination cloud.google.com/gke-quick-remove "
     "autoscaling.gke.io/defrag-candidate aws-node-termination-handler/*"},
    {TaintPurpose::StartUp,
     "node.cloudprovider.kubernetes.io/uninitialized node.cluster.x-k8s.io/uninitialized "
     "*/agent-not-ready cni.istio.io/not-ready readiness.k8s.io/* karpenter.sh/unregistered "
     "startup-taint.cluster-autoscaler.kubernetes.io/* "
     "ignore-taint.cluster-autoscaler.kubernetes.io/*"},
    {TaintPurpose::Spot,
     "kubernetes.azure.com/scalesetpriority cloud.google.com/gke-spot "
     "cloud.google.com/gke-preemptible"},
    {TaintPurpose::Unfit,
     "node.kubernetes.io/* node.cloudprovider.* *not-ready *ClusterAutoscaler "
     "status-taint.cluster-autoscaler.kubernetes.io/* remediator.kubernetes.azure.com/*"},
    {TaintPurpose::Serverless, "eks.amazonaws.com/compute-type virtual-kubelet.io/provider"},
    {TaintPurpose::Hardware,
     "nvidia.com/gpu amd.com/gpu aws.amazon.com/neuron google.com/tpu kubernetes.io/arch"},
    {TaintPurpose::Reserved,
     "CriticalAddonsOnly cloud.google.com/compute-class sandbox.gke.io/runtime "
     "components.gke.io/gke-managed-components node-role.kubernetes.io/infra"},
};

// Of labels that tell of the machine or its pool.
constexpr std::string_view kMachineKeys =
    "*kubernetes.io/instance-type *kubernetes.io/arch *kubernetes.io/os eks.amazonaws.com/* "
    "alpha.eksctl.io/* karpenter.* cloud.google.com/* sandbox.gke.io/* kubernetes.azure.com/* "
    "schedscope.dev/node-group agentpool node.openshift.io/* node.kubernetes.io/windows-build";

bool is_among(std::string_view patterns, Symbol key) {
  return std::ranges::any_of(split(patterns, " "), [text = key.view()](std::string_view pattern) {
    if (pattern.starts_with('*')) return text.ends_with(pattern.substr(1));
    if (pattern.ends_with('*')) return text.starts_with(pattern.substr(0, pattern.size() - 1));
    return text == pattern;
  });
}

bool has_taint_for(const Node& node, TaintPurpose purpose) {
  return std::ranges::count(node.taints, purpose, purpose_of) > 0;
}

}  // namespace

TaintPurpose purpose_of(const Taint& taint) {
  if (taint.key == "sku" && taint.value == "gpu") return TaintPurpose::Hardware;
  for (const auto& [purpose, keys] : kTaintKeys) {
    if (is_among(keys, taint.key)) return purpose;
  }
  return TaintPurpose::Unknown;
}

bool is_leaving(const Node& node) {
  return node.is_terminating() || has_taint_for(node, TaintPurpose::Leaving);
}

bool is_fargate(const Node& node) {
  static const Symbol compute_type{"eks.amazonaws.com/compute-type"};
  return node.labels.find(compute_type).value_or(Symbol()) == "fargate" ||
         std::ranges::count(node.taints, compute_type, &Taint::key) > 0;
}

bool has_unasked_windows(const Labels& node, const Pod& pod) {
  static const Symbol os{"kubernetes.io/os"};
  return node.find(os).value_or(Symbol()) == "windows" &&
         pod.spec->source.find("\"windows\"") == std::string::npos;
}

bool is_serverless(const Node& node) {
  static const Symbol type{"type"};
  return is_fargate(node) || node.labels.find(type).value_or(Symbol()) == "virtual-kubelet" ||
         has_taint_for(node, TaintPurpose::Serverless);
}

bool is_disk_zone_key(Symbol key) {
  return key != kZoneLabel && key.view().starts_with("topology.") && key.view().ends_with("/zone");
}

bool is_zone_key(Symbol key) {
  return key == kZoneLabel || key == kBetaZoneLabel || is_disk_zone_key(key);
}

bool is_instance_type_key(Symbol key) {
  return key.view().ends_with("kubernetes.io/instance-type");
}

bool is_reserved_label(Symbol key) {
  return key.view().find("kubernetes.io/") != std::string_view::npos ||
         key.view().find("k8s.io/") != std::string_view::npos || is_disk_zone_key(key) ||
         key == "topology.k8s.aws/zone-id" || describes_machine(key);
}

bool describes_machine(Symbol key) { return is_among(kMachineKeys, key); }

}  // namespace schedscope
