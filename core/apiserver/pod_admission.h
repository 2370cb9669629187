#pragma once

#include "api/pod.h"
#include "apiserver/kinds.h"

namespace schedscope {

// Defaults, then the admission plugins that scheduling depends on, in the API server's order.
void prepare_pod(const Review& review);
std::shared_ptr<PodSpec> decode_prepared_spec(const Field& spec, Symbol ns);
// Both of the above, for a new pod. The JSON under review is used up.
std::shared_ptr<PodSpec> admit_pod_spec(const Review& review);

// Whether admission makes the spec depend on the pod's labels, so that replicas cannot share it.
bool reads_own_labels(std::string_view spec_json);

}  // namespace schedscope
