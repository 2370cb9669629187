#pragma once

#include "manifest/field.h"

namespace schedscope {

// The API server drops the fields of a feature whose gate is off. These are the features that every
// release has on by default.
void drop_fields_of_older_gates(const Field& pod_spec);

}  // namespace schedscope
