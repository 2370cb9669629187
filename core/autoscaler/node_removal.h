#pragma once

// How the autoscaler takes a node away: taint, evict, delete. Upstream: core/scaledown/actuation.

#include "autoscaler/scale_down.h"

namespace schedscope {

inline const Symbol kAutoscaler{"autoscaler"};

// The part of the `autoscaler` controller that follows each removal to its end.
const Controller& node_removal_controller();

void start_removal(const ControllerContext& context, const NodeStanding& standing);
// Puts on or takes off the taint that steers new pods away from an unneeded node.
void mark_deletion_candidate(const ControllerContext& context, const Node& node, bool is_candidate);

}  // namespace schedscope
