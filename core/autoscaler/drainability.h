#pragma once

// Which pods keep their node from being removed. Upstream: simulator/drainability/rules.

#include "autoscaler/situation.h"

namespace schedscope {

// From this time on, the autoscaler takes a terminating pod to be gone.
std::optional<Millis> when_written_off(const Situation& situation, const Pod& pod);
// Whether it must leave before its node can go.
bool must_be_moved(const Situation& situation, const Pod& pod);

// What budgets still allow, once the nodes that are unneeded so far have been drained.
using DisruptionsTaken = std::map<std::string, std::int32_t>;

struct DrainBlock {
  Reason why;
  std::optional<Millis> until;  // If time alone ends it.
};

// For a pod that must be moved.
std::optional<DrainBlock> block_by(const Situation& situation, const Pod& pod,
                                   const NodeGroup& group, const DisruptionsTaken& taken);

}  // namespace schedscope
