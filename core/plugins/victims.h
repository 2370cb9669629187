#pragma once

#include "framework/cycle.h"

namespace schedscope {

// What preempting on one node would cost.
struct Candidate {
  const NodeInfo* node = nullptr;
  std::vector<PodRef> victims;  // Most important first.
  int budget_violations = 0;
  // If the pod does not fit even with every lesser pod gone, why not.
  FilterOutcome obstacle;
};

// The fewest and least important pods whose eviction lets the cycle's pod pass every filter.
Candidate select_victims(Cycle& cycle, const NodeInfo& node);

struct CandidateChoice {
  const Candidate* best = nullptr;
  std::string_view decided_by;
};

// The one that does least harm. Each must have victims.
CandidateChoice choose_candidate(std::span<const Candidate> candidates);

}  // namespace schedscope
