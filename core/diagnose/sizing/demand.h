#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// The input without its nodes, and with no pod on one. Each part is manifests, with commas between.
struct SizingInput {
  std::string setting;  // DaemonSets, which come first on any new node, and all that makes no pod.
  std::string workloads;            // The other workloads, and pods.
  std::set<Symbol> disk_zone_keys;  // By which its volumes and classes choose nodes.
  std::vector<Reason> caveats;
};

SizingInput demand_of(const LoadedCluster& cluster);

}  // namespace schedscope
