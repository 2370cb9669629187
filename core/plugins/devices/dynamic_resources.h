#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct DynamicResourcesArgs {
  Millis filter_timeout = 10 * kSecond;   // For the search on one node; 0 for none.
  Millis binding_timeout = 10 * kMinute;  // For drivers to meet binding conditions.
  bool scores = false;                    // Not an argument: it comes with the release.
};

// Its cycle state, for a pod that asks for devices.
struct DynamicResourcesState {
  std::vector<ResourceClaimRef> claims;
  std::vector<ResourceClaimRef> unallocated;  // Those of them that have no devices yet.
  // A DeviceClass provides one of its extended resources, so it may need one more claim.
  bool wants_extended_claim = false;
  ResourceClaimRef stale_claim;  // Such a claim, left by an earlier attempt.

  // The claims that need devices on that node.
  std::vector<ResourceClaimRef> to_allocate(const Cycle& cycle, const NodeInfo& node) const;
};

// Allocates the devices of a pod's resource claims.
std::unique_ptr<Plugin> make_dynamic_resources(DynamicResourcesArgs args);

}  // namespace schedscope
