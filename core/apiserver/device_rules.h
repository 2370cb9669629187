#pragma once

// Defaulting and admission for the kinds of resource.k8s.io.

#include "apiserver/kinds.h"

namespace schedscope {

// The beta versions are read only in objects that came from a cluster.
inline constexpr std::string_view kDeviceApiVersions =
    "resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1beta1";

// For a claim or a template.
void prepare_device_claim(const Review& review);
// A claim that is applied again keeps the scheduler's finalizer.
void carry_over_device_claim(const Json& before, const Field& after);

}  // namespace schedscope
