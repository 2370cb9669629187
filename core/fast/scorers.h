#pragma once

#include "fast/filters.h"
#include "plugins/resource_allocation.h"

namespace schedscope::fast {

enum class ScoresResult : std::uint8_t {
  AllEqual,  // The scores were not written, since they cannot change the ranking.
  Filled,
  Declined,  // An unusual case, for the plain rule.
};

// Score and NormalizeScore in one. The scores are whole numbers, held as doubles because SIMD can
// multiply and divide those. `scores` has room for one more than `nodes`.
using Scorer = ScoresResult (*)(const Cycle& cycle, NodeIds nodes, double* scores);

inline bool are_cpu_and_memory(std::span<const ScoredResource> resources) {
  return resources.size() == 2 && resources[0].name == kCpu && resources[1].name == kMemory;
}

// The lowest and the highest. `scores` has room for one more.
DoublePair range_of(double* scores, std::size_t count);

// Null if the plugin has none.
Scorer scorer_of(Symbol plugin);

}  // namespace schedscope::fast
