#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

struct SpareNodes {
  Reason summary;
  std::vector<Symbol> spare;                      // They can all go together.
  std::size_t moved = 0;                          // Pods, if they do.
  std::vector<std::pair<Symbol, Reason>> needed;  // With those gone.
  std::vector<Gap> gaps;
  std::vector<Reason> caveats;
};

// Tries the nodes, the emptiest first. One is spare if a drain of it and of those before it moves
// every pod to a node that is there already.
SpareNodes spare_nodes(LoadedCluster& cluster);

}  // namespace schedscope
