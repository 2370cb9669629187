#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct InsufficientResource {
  Symbol name;
  std::int64_t requested = 0;
  std::int64_t free = 0;
  std::int64_t allocatable = 0;

  // No eviction can make room then, so preemption need not try. Kubernetes leaves out pod slots.
  bool exceeds_whole_node() const { return name != kPods && requested > allocatable; }
};

// For people: "needs 2 cpu, 500m of 4 free".
Detail describe_shortages(std::span<const InsufficientResource> lacking);

}  // namespace schedscope
