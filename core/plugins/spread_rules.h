#pragma once

#include <optional>
#include <vector>

#include "framework/handle.h"

namespace schedscope {

// What a pod with no constraints of its own gets. Absent: the system's defaults.
using DefaultConstraints = std::optional<std::vector<SpreadConstraint>>;

// The pod's DoNotSchedule (`hard`) or ScheduleAnyway constraints, with their final selectors.
std::vector<SpreadConstraint> effective_constraints(const Pod& pod, bool hard,
                                                    const DefaultConstraints& defaults,
                                                    const ObjectStore& objects);

bool has_all_keys(const Node& node, std::span<const SpreadConstraint> constraints);

// The nodes whose pods count for `constraint`. They must have every key of `needed`.
const Topology& eligible_nodes(const Cache& cache, const Pod& pod,
                               const SpreadConstraint& constraint,
                               std::span<const SpreadConstraint> needed);
// Whether `other` counts for a constraint of `pod` that has this selector.
bool is_peer(const Pod& pod, const Selector& selector, const Pod& other);
// The pods that `constraint` counts, in each domain of `topology`.
const PodCounts& count_peers(const Cache& cache, const Pod& pod, const SpreadConstraint& constraint,
                             const Topology& topology);

}  // namespace schedscope
