#pragma once

// What the API server does with PodGroups and Workloads, beside decoding them.

#include "admission/admission.h"

namespace schedscope {

// Separated by spaces, the preferred one first. Empty if the release serves none.
std::string_view served_group_versions(const Behaviour& behaviour);
// Refuses an object that the release would not serve, or warns if it came from a cluster. Returns
// whether it can be read.
bool check_group_is_served(const Field& root);
void set_pod_group_defaults(const AdmissionRequest& request);
void set_workload_defaults(const AdmissionRequest& request);

}  // namespace schedscope
