#pragma once

#include "framework/preemption_units.h"
#include "scheduler/group_placement.h"

namespace schedscope {

struct GroupPreemption {
  GroupPreemptionResult result = GroupPreemptionResult::NotAllowed;
  Status status;
  std::vector<PreemptionUnit> units;  // All those of lower priority.
  std::vector<PodRef> victims;
  std::vector<std::pair<PodRef, Symbol>> places;  // Of the members, once the victims are gone.
};

// For a group that has failed: whose eviction, anywhere in the cluster, would let it fit.
GroupPreemption preempt_for_group(Handle& handle, const GroupRequest& request);

}  // namespace schedscope
