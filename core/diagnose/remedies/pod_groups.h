#pragma once

// Remedies for a pod group as a whole. Each is empty where it does not apply.

#include "diagnose/blockers/group_standing.h"
#include "diagnose/remedies/remedy.h"

namespace schedscope {

// Creates the PodGroup, or has the pods name one that their name is a typo for.
Remedies provide_pod_group(const LoadedCluster& cluster, const GroupStanding& standing);
// Through their owner, or by hand.
Remedies add_members(const LoadedCluster& cluster, const GroupStanding& standing);
Remedies lower_min_count(const LoadedCluster& cluster, const GroupStanding& standing,
                         std::size_t count);
Remedies drop_topology(const GroupStanding& standing);
Remedies lift_gates(const GroupStanding& standing);
Remedies wait_for_victims(const LoadedCluster& cluster, const GroupStanding& standing);

// Those that the group has evicted or would evict, by key.
std::vector<std::string> victims_of(const LoadedCluster& cluster, const GroupStanding& standing);

}  // namespace schedscope
