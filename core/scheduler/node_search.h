#pragma once

#include <vector>

#include "framework/fast_paths.h"

namespace schedscope {

struct SearchResult {
  std::vector<const NodeInfo*> feasible;
  Diagnosis diagnosis;  // Whole only if no node is feasible.
  Status error;         // A plugin's failure, which ends the cycle.
  Symbol hint;          // The node that batching proposed, if any.
};

// Runs PreFilter, and then Filter on nodes until enough pass. `next_start_node_index` is where the
// previous search stopped, and is moved on, so that in a large cluster every node gets its turn.
SearchResult find_nodes_that_fit_pod(Cycle& cycle, std::size_t& next_start_node_index);

FilteredNodes find_nodes_that_pass_filters(const Cycle& cycle, const NodeWalk& walk);

// Every node that the filters reject, for those who explain a pod and do not place it.
NodeToStatus find_all_rejections(const Cycle& cycle, NodeSpan nodes);

std::size_t num_feasible_nodes_to_find(const Profile& profile, std::size_t candidates);

}  // namespace schedscope
