#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// The API server gives a client each amount of a resource in one spelling, however it was written:
// 0.5 is "500m", and 1.5Gi is "1536Mi". Objects are stored here as they were written.
Json with_canonical_amounts(Json manifest);

}  // namespace schedscope
