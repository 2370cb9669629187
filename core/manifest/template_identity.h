#pragma once

#include <cstdint>

#include "manifest/json_slices.h"

namespace schedscope {

// Equal for two valid pod templates that an API server would store as the same one, however they
// are spelt. What only serves to name pods does not count.
std::uint64_t template_identity(Json pod);

}  // namespace schedscope
