#include "diagnose/platform/platform.h"

#include "base/sort.h"
#include "diagnose/platform/node_marks.h"
#include "manifest/json_slices.h"

namespace schedscope {
namespace {

// A node may have several of these. The first is that of the program that decides the pool's size.
const std::pair<Symbol, Pool::Manager> kPoolLabels[] = {
    {kNodeGroupLabel, Pool::Manager::NodeGroup},
    {Symbol("karpenter.sh/nodepool"), Pool::Manager::Karpenter},
    {Symbol("eks.amazonaws.com/nodegroup"), Pool::Manager::Eks},
    {Symbol("alpha.eksctl.io/nodegroup-name"), Pool::Manager::Eksctl},
    {Symbol("cloud.google.com/gke-nodepool"), Pool::Manager::Gke},
    {Symbol("kubernetes.azure.com/agentpool"), Pool::Manager::Aks},
    {Symbol("agentpool"), Pool::Manager::Aks},
};

// With no nodes yet, and with no name if the node is in no pool.
Pool pool_named_by(const Node& node) {
  for (const auto& [key, manager] : kPoolLabels) {
    if (const auto name = node.labels.find(key)) return {manager, key, *name};
  }
  // A MachineSet's Machines have its name and five more characters. The control plane's have not.
  constexpr std::size_t kSuffix = 6;
  std::string_view machine = node.annotation("machine.openshift.io/machine").value_or("");
  machine.remove_prefix(machine.find('/') + 1);
  if (machine.size() <= kSuffix || machine.rfind('-') != machine.size() - kSuffix) return {};
  return {Pool::Manager::MachineSet, {}, Symbol(machine.substr(0, machine.size() - kSuffix))};
}

Platform platform_shown_by(const Node& node) {
  const auto has_label = [&](std::string_view prefix) {
    return std::ranges::any_of(node.labels, [&](const Labels::Entry& label) {
      return label.first.view().starts_with(prefix);
    });
  };
  const auto says = [&](const char* key, std::string_view value) {
    return node.labels.find(Symbol(key)).value_or(Symbol()).view() == value;
  };
  if (has_label("node.openshift.io/")) return Platform::OpenShift;
  if (is_fargate(node)) return Platform::EksFargate;
  if (says("eks.amazonaws.com/compute-type", "auto")) return Platform::EksAutoMode;
  if (has_label("cloud.google.com/gke-"))
    return node.key.starts_with("gk3-") ? Platform::GkeAutopilot : Platform::Gke;
  if (has_label("kubernetes.azure.com/")) return Platform::Aks;
  if (has_label("eks.amazonaws.com/") || has_label("alpha.eksctl.io/")) return Platform::Eks;
  const std::string kubelet = text_at(*node.source, {"status", "nodeInfo", "kubeletVersion"});
  if (kubelet.find("-eks-") != std::string::npos) return Platform::Eks;
  if (kubelet.find("-gke.") != std::string::npos) return Platform::Gke;
  if (kubelet.find("+k3s") != std::string::npos || says("node.kubernetes.io/instance-type", "k3s"))
    return Platform::K3s;
  return text_at(*node.source, {"spec", "providerID"}).starts_with("kind://") ? Platform::Kind
                                                                              : Platform::Unknown;
}

// Any other pool is an object, or has nodes that are named after it.
bool has_name_only_in_labels(const Pool& pool) {
  return pool.manager == Pool::Manager::Eks || pool.manager == Pool::Manager::Eksctl;
}

}  // namespace

Platform platform_of(const ObjectStore& objects) {
  std::map<Platform, std::size_t> shown;
  objects.each<Node>([&](const Node& node) { ++shown[platform_shown_by(node)]; });
  shown.erase(Platform::Unknown);
  if (shown.empty()) return Platform::Unknown;
  if (shown.contains(Platform::EksAutoMode)) return Platform::EksAutoMode;
  const auto [commonest, count] =
      *std::ranges::max_element(shown, {}, [](const auto& entry) { return entry.second; });
  const bool has_machines = count < objects.all(Node::kKind).size();
  return commonest == Platform::EksFargate && has_machines ? Platform::Eks : commonest;
}

std::string_view name_of(Platform platform) {
  constexpr std::string_view kNames[] = {"",    "EKS",           "EKS Auto Mode", "EKS Fargate",
                                         "GKE", "GKE Autopilot", "AKS",           "OpenShift",
                                         "k3s", "kind"};
  return kNames[static_cast<std::size_t>(platform)];
}

Reason Pool::title() const {
  return is_unnamed ? Reason("Growth.PoolOfNode").with("node", nodes.front()->key)
                    : Reason("Growth.PoolNamed").with("pool", name);
}

Pools::Pools(const ObjectStore& objects) {
  for (const auto& [key, object] : objects.all(Node::kKind)) {
    const NodeRef node = as<Node>(object);
    if (pool_named_by(*node).name.empty() || is_serverless(*node)) continue;
    Pool& pool = pool_of(*node);
    pool.nodes.push_back(node);
    if (!node->zone().empty()) ++pool.zones[node->zone()];
    const auto is_alike = [&](const NodeRef& model) {
      return model->zone() == node->zone() &&
             model->labels.find(kInstanceTypeLabel) == node->labels.find(kInstanceTypeLabel);
    };
    if (!is_leaving(*node) && std::ranges::none_of(pool.models, is_alike))
      pool.models.push_back(node);
  }
  objects.each<NodeGroup>([&](const NodeGroup& group) { add_templates(group); });
  sort_stably(pools_, {}, [](const Pool& pool) { return pool.name.view(); });
  if (pools_.size() == 1) pools_.front().is_unnamed = has_name_only_in_labels(pools_.front());
}

Pool& Pools::pool_of(const Node& node) {
  const Pool* known = of(node);
  return known ? pools_[known - pools_.data()] : pools_.emplace_back(pool_named_by(node));
}

void Pools::add_templates(const NodeGroup& group) {
  for (const Symbol zone : group.zones) {
    auto node = std::make_shared<Node>(group.node);
    node->kind = Node::kKind;
    node->key = cat(group.id, "-template");
    node->id = Symbol(node->key);
    node->source = std::make_shared<const std::string>(group.node_manifest);
    node->labels.set(kNodeGroupLabel, group.id);
    if (!zone.empty()) node->labels.set(kZoneLabel, zone);
    Pool& pool = pool_of(*node);
    if (std::ranges::count(pool.models, node->zone(), &Node::zone) == 0)
      pool.models.push_back(node);
  }
}

const Pool* Pools::of(const Node& node) const {
  const Pool named = pool_named_by(node);
  const auto found = std::ranges::find_if(pools_, [&](const Pool& pool) {
    return pool.name == named.name && pool.manager == named.manager;
  });
  return found == pools_.end() ? nullptr : &*found;
}

}  // namespace schedscope
