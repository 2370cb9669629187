#pragma once

#include "diagnose/sizing/size_trial.h"

namespace schedscope {

// A workload of which some pods get no node.
struct ShortWorkload {
  std::string workload;  // "namespace/Kind/name".
  std::size_t pods = 0;
  std::string message;  // The scheduler's.
};

// How many nodes one resource takes by arithmetic alone.
struct ResourceNeed {
  Symbol resource;
  std::int64_t requested = 0;    // Without DaemonSets.
  std::int64_t allocatable = 0;  // Of one node.
  std::int64_t daemons = 0;      // On one node.
  std::size_t nodes = 0;
};

struct LeastNodes {
  std::optional<std::size_t> count;  // Absent if none that was tried will do.
  Reason summary;
  Reason limit;          // Why fewer will not do.
  std::size_t pods = 0;  // That get a node, without DaemonSets'.
  std::vector<Symbol> zones;
  std::vector<ResourceNeed> needs;  // The most demanding first.
  std::vector<ShortWorkload> with_one_fewer;
  std::vector<ShortWorkload> never_held;  // By any count. They are left out of it.
  std::vector<ShortWorkload> never_back;  // After the loss, with any count.
  std::string node_group;                 // The answer as a manifest.
  std::vector<Reason> caveats;
};

// The fewest nodes of a shape on which every pod of the input runs, in place of the input's own
// nodes. The count has been played, and so has one fewer.
LeastNodes least_nodes(LoadedCluster& cluster, std::string_view shape, std::vector<Symbol> zones,
                       Loss loss);

}  // namespace schedscope
