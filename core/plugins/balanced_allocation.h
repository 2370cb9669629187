#pragma once

#include "plugins/resource_allocation.h"

namespace schedscope {

// Prefers the node whose resources would be evenly used, so that none runs out long before another.
std::unique_ptr<Plugin> make_balanced_allocation(std::vector<ResourceWeight> resources);

// Its cycle state, which core/fast reads too.
struct BalanceState {
  std::vector<ScoredResource> resources;
};

}  // namespace schedscope
