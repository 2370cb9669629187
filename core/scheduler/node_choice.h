#pragma once

#include "framework/fast_paths.h"

namespace schedscope {

struct NodeChoice {
  const NodeInfo* node = nullptr;  // Null after an error.
  Status error;
};

// Scores the feasible nodes, unless there is only one, and picks one of the best.
NodeChoice score_and_select_host(Cycle& cycle, NodeSpan feasible);

// After PreScore.
BestNodes highest_scoring_nodes(const Cycle& cycle, NodeSpan nodes);

}  // namespace schedscope
