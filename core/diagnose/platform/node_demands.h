#pragma once

#include "api/pod.h"
#include "cluster/object_store.h"

namespace schedscope {

// What the pod and its volumes ask of a node's labels. A node must meet all of any one list, so
// with no list, no new node will do.
std::vector<std::vector<Requirement>> node_demands(const Pod& pod, const ObjectStore& objects);

}  // namespace schedscope
