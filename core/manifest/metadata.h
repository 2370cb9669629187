#pragma once

#include "api/object.h"
#include "manifest/field.h"

namespace schedscope {

// Everything in `metadata` but the name and namespace. `object.kind` must be set.
void decode_metadata(const Field& metadata, Object& object);
Labels decode_labels(const Field& map);
std::vector<Condition> decode_conditions(const Field& list);

}  // namespace schedscope
