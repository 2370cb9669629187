#pragma once

#include "plugins/scored_resource.h"

namespace schedscope {

// Prefers nodes whose resources would be used in equal shares. Weights have no effect.
std::unique_ptr<Plugin> make_balanced_allocation(std::vector<ResourceWeight> resources);

}  // namespace schedscope
