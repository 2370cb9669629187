#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct InsufficientResource {
  Symbol name;
  std::int64_t wanted = 0;
  std::int64_t free = 0;
  std::int64_t allocatable = 0;
};

// For people: "needs 2 cpu, 500m of 4 free".
Detail describe_shortages(std::span<const InsufficientResource> lacking);

}  // namespace schedscope
