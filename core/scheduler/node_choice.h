#pragma once

#include "framework/fast_paths.h"

namespace schedscope {

struct NodeChoice {
  const NodeInfo* node = nullptr;  // Null after an error.
  Status error;
};

// Scores the feasible nodes, unless there is only one, and picks one of the best.
NodeChoice select_host(Cycle& cycle, NodeSpan feasible);

// After PreScore.
BestNodes prioritize_nodes(const Cycle& cycle, NodeSpan nodes);

}  // namespace schedscope
