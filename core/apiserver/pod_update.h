#pragma once

#include "manifest/field.h"

namespace schedscope {

// A pod that is applied again keeps its node.
void carry_over_pod(const Json& before, const Field& after);
// Refuses what Kubernetes does not let change in an existing pod.
void check_pod_update(const Json& before, const Field& after);

// Rewrites a merge patch that gives containers so that each is merged into the one of its name,
// as the resize subresource does, instead of replacing the list.
void merge_containers_by_name(const Json& pod, Json& patch);

}  // namespace schedscope
