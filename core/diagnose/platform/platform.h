#pragma once

// Which platform runs the cluster, and which pools its nodes form. Nodes tell both.

#include <map>

#include "api/node_group.h"
#include "base/reason.h"
#include "cluster/object_store.h"

namespace schedscope {

enum class Platform : std::uint8_t {
  Unknown,
  Eks,
  EksAutoMode,
  EksFargate,  // Every node is Fargate's.
  Gke,
  GkeAutopilot,
  Aks,
  OpenShift,
  K3s,
  Kind,
};

Platform platform_of(const ObjectStore& objects);
// As its maker writes it. Empty if it is unknown.
std::string_view name_of(Platform platform);

// Nodes that are made alike, and that grow by one command.
struct Pool {
  enum class Manager : std::uint8_t { NodeGroup, Karpenter, Eksctl, Eks, Gke, Aks, MachineSet };

  Manager manager = Manager::Eks;
  Symbol label;  // The key under which its nodes have its name. Empty for a MachineSet.
  Symbol name;
  std::vector<NodeRef> nodes;
  std::map<Symbol, std::size_t, std::less<>> zones;  // How many of them each has.
  // For each zone and instance type, a node that is not leaving. A NodeGroup's template stands in
  // where it has none.
  std::vector<NodeRef> models;
  // An answer quotes a label's value only where it needs to, and a cluster's only pool needs no
  // name.
  bool is_unnamed = false;

  // What follows "the pool" in a sentence.
  Reason title() const;
};

class Pools {
 public:
  Pools() = default;
  explicit Pools(const ObjectStore& objects);

  const std::vector<Pool>& all() const { return pools_; }  // By name.
  const Pool* of(const Node& node) const;                  // Null if it is in none.

 private:
  Pool& pool_of(const Node& node);
  void add_templates(const NodeGroup& group);

  std::vector<Pool> pools_;
};

}  // namespace schedscope
