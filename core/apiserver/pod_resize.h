#pragma once

#include "api/pod.h"
#include "manifest/field.h"

namespace schedscope {

// Refuses a change of resources that cannot be made in place. `spec` is the manifest of `after`.
// What depends on the pod's node is left to admission.
void check_resize(const PodSpec& before, const PodSpec& after, const Field& spec);

}  // namespace schedscope
