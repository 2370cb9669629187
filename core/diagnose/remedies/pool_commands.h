#pragma once

// The platforms' own commands. What no dump holds, such as the cluster's name, is a shell variable
// that stops the command while it is unset.

#include "diagnose/remedies/pool_growth.h"

namespace schedscope {

using Commands = std::vector<std::string>;

// `groups` are the autoscaler's for the pool, if the input has its status.
Commands commands_to_grow(const Pool& pool, const WantedNodes& wanted,
                          std::span<const ScalingGroup> groups);
// Empty if the platform has no such command.
Commands commands_for_new_pool(const Pool& like, const WantedNodes& wanted);
Commands commands_to_add_gke_zone(const Pool& pool, Symbol zone);

}  // namespace schedscope
