#pragma once

#include <vector>

#include "framework/diagnosis.h"

namespace schedscope {

struct SearchResult {
  std::vector<const NodeInfo*> feasible;
  Diagnosis diagnosis;  // Whole only if no node is feasible.
  Status error;         // A plugin's failure, which ends the cycle.
};

// Runs PreFilter, then Filter on nodes until enough pass. `next_start` is where the previous
// search stopped, and is moved on, so that in a large cluster every node gets its turn.
SearchResult find_feasible_nodes(Cycle& cycle, std::size_t& next_start);

// How many feasible nodes are enough, out of `candidates`.
std::size_t nodes_to_find(std::size_t candidates, int percentage);

}  // namespace schedscope
