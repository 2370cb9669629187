#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// The JSON merge patch that turns one map into another. An empty map counts as an absent one.
Json merge_patch_between(const Json& before, const Json& after);

}  // namespace schedscope
