#pragma once

#include "framework/cycle.h"

namespace schedscope {

struct NodeChoice {
  const NodeInfo* node = nullptr;  // Null after an error.
  Status error;
};

// Scores the feasible nodes, unless there is only one, and draws among the best.
NodeChoice choose_node(Cycle& cycle, NodeSpan feasible);

}  // namespace schedscope
