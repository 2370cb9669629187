#pragma once

#include "api/workloads.h"
#include "manifest/field.h"

namespace schedscope {

// Validates `spec.template`, and sets the workload's template_hash. The labels must match the
// workload's selector, if it has one.
PodSpec decode_pod_template(const Field& spec, Workload& workload);
// The annotations of a pod or a template that controllers act on.
PodScript decode_pod_script(const Field& metadata);
// `3` or `"25%"`.
Share decode_share(const Field& field, Share absent = {});

}  // namespace schedscope
