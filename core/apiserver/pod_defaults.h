#pragma once

// What the API server itself adds to a pod. See KindRules for each hook.

#include "admission/admission.h"

namespace schedscope {

void set_pod_defaults(const AdmissionRequest& request);
void prepare_new_pod(const AdmissionRequest& request);

}  // namespace schedscope
