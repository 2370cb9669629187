#pragma once

// How a PodGroup's status tells the result of its cycle.

#include "scheduler/group_decision.h"

namespace schedscope {

// Absent if the cycle reports nothing.
std::optional<Condition> condition_after(const GroupDecision& decision, const Behaviour& behaviour);
// `key` is the PodGroup's.
void patch_group_condition(Handle& handle, Symbol key, const Condition& condition);

}  // namespace schedscope
