#pragma once

#include "manifest/field.h"

namespace schedscope {

// A pod that is applied again keeps its node, and the labels that it took from that.
void carry_over_pod(const Json& before, const Field& after);
// Refuses what Kubernetes does not let change in an existing pod.
void check_pod_update(const Json& before, const Field& after);

}  // namespace schedscope
