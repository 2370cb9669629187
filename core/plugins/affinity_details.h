#pragma once

// For people: which term, and which other pod, made InterPodAffinity reject a node.

#include "framework/cycle.h"
#include "plugins/affinity_counts.h"

namespace schedscope {

Detail describe_unmet_affinity(const Cycle& cycle, const TermCount& unmet, const NodeInfo& node);
// By the pod's own anti-affinity if that bars the node, and else by other pods'.
Detail describe_anti_affinity(const Cycle& cycle, const NodeInfo& node);

}  // namespace schedscope
