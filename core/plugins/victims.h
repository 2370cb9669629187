#pragma once

#include "framework/cycle.h"

namespace schedscope {

// What preempting on one node would cost.
struct Candidate {
  const NodeInfo* node = nullptr;
  std::vector<PodRef> victims;  // Most important first.
  int budget_violations = 0;
  // If the pod does not fit even with every pod of lower priority gone, why not.
  FilterResult obstacle;
};

// Those of lower priority.
std::vector<PodRef> evictable_pods(const Pod& preemptor, const NodeInfo& node);
// The fewest and least important pods whose eviction lets the cycle's pod pass every filter.
Candidate select_victims_on_node(const Cycle& cycle, const NodeInfo& node);

struct CandidateChoice {
  const Candidate* best = nullptr;
  ReasonCode decided_by;
};

// The one that costs least. Each must have victims.
CandidateChoice pick_one_node_for_preemption(std::span<const Candidate> candidates);

}  // namespace schedscope
