#pragma once

// A pod starts only once its claims are bound. The scheduler sees to that for the pods that it
// places. Upstream: pkg/kubelet/volumemanager.

#include "api/pod.h"
#include "cluster/object_store.h"

namespace schedscope {

struct FailedMount {
  std::string claim;  // The key of the first that is in the way.
  Reason cause;
  std::string message;  // The event's.
};

std::optional<FailedMount> failed_mount(const Pod& pod, const ObjectStore& objects);

}  // namespace schedscope
