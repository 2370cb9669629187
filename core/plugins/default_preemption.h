#pragma once

#include "framework/plugin.h"

namespace schedscope {

// How many candidate nodes are enough: the larger of the two.
struct DefaultPreemptionArgs {
  std::int32_t min_candidate_percentage = 10;
  std::int32_t min_candidates = 100;
};

// When no node fits, picks pods of lower priority to evict and nominates their node.
std::unique_ptr<Plugin> make_default_preemption(DefaultPreemptionArgs args);

}  // namespace schedscope
