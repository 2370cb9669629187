#pragma once

#include "api/pod.h"
#include "manifest/field.h"

namespace schedscope {

// Validates a pod's or a template's spec, and works out all that scheduling needs from it.
// `source` is left for the caller to fill.
PodSpec decode_pod_spec(const Field& spec, Symbol ns);

// The init containers, and then the others.
std::vector<Field> all_containers(const Field& spec);
// Without the pod's ports.
std::vector<Container> decode_containers(const Field& spec);
// `pod.spec` must be set.
void decode_pod_status(const Field& status, Pod& pod);

}  // namespace schedscope
