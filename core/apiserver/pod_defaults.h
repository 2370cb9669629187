#pragma once

// What the API server itself adds to a pod. See KindRules for each hook.

#include "admission/admission.h"

namespace schedscope {

void set_pod_defaults(const AdmissionRequest& request);
// Each of a term's matchLabelKeys and mismatchLabelKeys becomes an expression of its selector,
// with the value that the pod's own label has.
void merge_label_keys(const AdmissionRequest& request);

}  // namespace schedscope
