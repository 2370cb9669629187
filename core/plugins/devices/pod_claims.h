#pragma once

#include "cluster/device_inventory.h"
#include "framework/handle.h"

namespace schedscope {

// A pod's claims as they are now, or why it cannot use them yet.
struct PodClaims {
  PodClaims(const ObjectStore& objects, const Pod& pod);

  bool are_ready() const { return problem.empty(); }

  std::vector<ResourceClaimRef> claims;  // Each once, in the pod's order.
  std::string problem;                   // In the real scheduler's words.
};

inline DeviceInventory& inventory_of(const Handle& handle) {
  return handle.state.plugin_state.get<DeviceInventory>();
}

// Through claims, or through an extended resource that a DeviceClass provides.
inline bool asks_for_devices(const Pod& pod, const SharedState& state) {
  return !pod.spec->resource_claims.empty() ||
         !state.provided_resources.among(pod.spec->request.total).empty();
}

}  // namespace schedscope
