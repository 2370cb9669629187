#pragma once

// A stored pod has been through admission, and cannot be created again as it is.

#include "manifest/json_slices.h"
#include "sim/world.h"

namespace schedscope {

// Of a pod's spec, or of a patch for one: without what admission merges or computes.
Json before_admission(Json spec);
// The strategic patch that does the same to a stored pod, and takes it off its node.
Json patch_for_copy(const Pod& pod);

// The spec that a pod like `model` would be stored with. Throws InputError if it would be refused.
Json after_admission(const Json& spec, const Pod& model, const World& world);
// Whether the input has the kinds that admission would look up for the spec.
bool has_classes_of(const Json& spec, const ObjectStore& objects);

}  // namespace schedscope
