#pragma once

#include <atomic>

#include "framework/cycle.h"

namespace schedscope::fast {

using NodeIds = std::span<const NodeId>;
inline constexpr std::size_t kBlockSize = 128;

// Tells one profile's questions from another's. An address would not do, since it can be used
// again.
inline std::uint64_t new_plan_id() {
  static std::atomic<std::uint64_t> last;
  return ++last;
}

// A filter's answer for one node, without its words. Nodes with equal verdicts get equal statuses
// from the plain rule, so that need be asked about only one of them.
// It is below 256, but not a byte: a write through a byte pointer makes the compiler read all
// again.
using Verdict = std::uint16_t;
inline constexpr Verdict kPasses = 0;
inline constexpr Verdict kRejectedInOwnWords = 255;  // The exception: ask about each of these.
inline constexpr Verdict kFirstPlainVerdict = 128;   // From here on they are the search's to give.

enum class BlockResult : std::uint8_t {
  AllPass,  // The verdicts may not have been written.
  Filled,
  Declined,  // An unusual case, for the plain rule.
};

// At most kBlockSize nodes. Nominated pods are not counted. `scratch` lasts for the cycle.
using BlockFilter = BlockResult (*)(const Cycle& cycle, CycleState& scratch, NodeIds nodes,
                                    Verdict* verdicts);

// For a built-in plugin that has none. Only such a one can fail with an error, or give a warning.
BlockResult no_fast_path(const Cycle&, CycleState&, NodeIds, Verdict*);

// Null for a plugin that is not built in, whose code must be called just as the plain search does.
BlockFilter block_filter_of(Symbol plugin);

}  // namespace schedscope::fast
