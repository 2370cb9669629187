#pragma once

#include "admission/admission.h"

namespace schedscope {

// Refuses a size outside min and max. One that has not changed is history, and the bounds may move
// past it.
void check_node_group_size(const AdmissionRequest& request);
// The template must be a node that the API server would take.
void check_node_template(const Field& root);

}  // namespace schedscope
