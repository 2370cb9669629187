#pragma once

#include "sim/world.h"

namespace schedscope::simulation {

// For the attempts that a group cycle has just begun, which are those after `earlier_cycle`.
// Returns how many of them got a node.
int check_group_cycle(const World& world, std::int64_t earlier_cycle);
// That no retry was left out which would have placed a pod.
void check_resting_groups(const World& world);

}  // namespace schedscope::simulation
