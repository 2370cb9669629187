#pragma once

#include "api/pod.h"
#include "manifest/field.h"

namespace schedscope {

// While a resize is under way a pod has three sizes: its spec's, the one that the kubelet has
// allocated, and the one that is actuated. It holds room for the largest. Null if the status states
// none. `pod` must have its spec and its conditions.
std::shared_ptr<const PodRequest> decode_request_in_force(const Field& status, const Pod& pod);

}  // namespace schedscope
