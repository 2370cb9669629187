#pragma once

// The JSON merge patches with which the scheduler and the claims controller change a claim.

#include <string>
#include <vector>

#include "api/devices.h"

namespace schedscope {

// As it stands in a claim's status.
std::string allocation_json(const Allocation& allocation);
// Also adds the finalizer, which keeps the claim until its devices are given back.
std::string allocation_patch(const ResourceClaim& claim, const Allocation& allocation,
                             const Pod& first_user);
std::string reservation_patch(const std::vector<ClaimConsumer>& consumers);
std::string deallocation_patch();
std::string finalizer_removal_patch(const ResourceClaim& claim);

}  // namespace schedscope
