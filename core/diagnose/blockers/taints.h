#pragma once

// What taints are for. Whether one bars a pod is the scheduler's matter.

#include "api/pod.h"

namespace schedscope {

// All that keep the pod off the node.
std::vector<Taint> barring_taints(const Pod& pod, const Node& node);
// Set by Kubernetes or an autoscaler to tell of the node's state, so a new node would not have it.
bool tells_of_state(const Taint& taint);
// It is leaving or serverless, so no fix may put the pod there.
bool is_out_of_bounds(const Node& node, const Pod& pod);
bool marks_control_plane(Symbol taint_or_label_key);
// What tolerating the taint would defeat. Empty if the pod is of the kind that the node is kept
// for.
Reason guard_of(const Taint& taint, const Pod& pod);

}  // namespace schedscope
