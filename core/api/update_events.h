#pragma once

#include <vector>

#include "api/cluster_event.h"
#include "api/pod.h"

namespace schedscope {

// The events that one update amounts to, in the order they are handled.
std::vector<ClusterEvent> node_update_events(const Node& before, const Node& after);
std::vector<ClusterEvent> pod_update_events(const Pod& before, const Pod& after,
                                            const Behaviour& behaviour);

}  // namespace schedscope
