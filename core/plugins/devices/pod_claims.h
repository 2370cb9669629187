#pragma once

#include "api/devices.h"
#include "cluster/object_store.h"

namespace schedscope {

// A pod's claims as they are now, or why it cannot use them yet.
struct PodClaims {
  PodClaims(const ObjectStore& objects, const Pod& pod);

  bool are_ready() const { return problem.empty(); }

  std::vector<ResourceClaimRef> claims;  // Each once, in the pod's order.
  std::string problem;                   // In the real scheduler's words.
};

}  // namespace schedscope
