#pragma once

#include "framework/fast_paths.h"

namespace schedscope {

// What each plugin's Score gave each node, before NormalizeScore. By PluginIndex.
using RawScores = std::vector<std::vector<Score>>;

struct NodeChoice {
  const NodeInfo* node = nullptr;  // Null after an error.
  std::vector<Score> totals;       // For batching; see BestNodes.
  Status error;
};

// Scores the feasible nodes, unless there is only one, and picks one of the best. It fills `raw`,
// if that is given.
NodeChoice score_and_select_host(Cycle& cycle, NodeSpan feasible, RawScores* raw = nullptr);

// After PreScore.
BestNodes highest_scoring_nodes(const Cycle& cycle, NodeSpan nodes, RawScores* raw = nullptr);

// Which of these tied positions ends up on top, if a list of nodes is made into a heap. They
// ascend.
std::uint32_t first_in_heap_order(std::span<const std::uint32_t> positions);

}  // namespace schedscope
