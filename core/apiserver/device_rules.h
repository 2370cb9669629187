#pragma once

// Defaulting, admission and immutability for the kinds of resource.k8s.io.

#include "apiserver/kinds.h"

namespace schedscope {

// The beta versions are read only in objects that came from a cluster.
inline constexpr std::string_view kDeviceApiVersions =
    "resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1beta1";

// For a claim or a template.
void prepare_device_claim(const Review& review);
void check_device_claim_update(const Json& before, const Field& after);
// A claim that is applied again keeps the scheduler's finalizer.
void carry_over_device_claim(const Json& before, const Field& after);
void check_slice_update(const Json& before, const Field& after);

}  // namespace schedscope
