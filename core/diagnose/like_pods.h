#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// Equal for waiting pods that no plugin can tell apart, so that what is found for one holds for the
// others. Empty for a pod whose name or uid may matter.
std::string likeness_of(const LoadedCluster& cluster, const Pod& pod);

}  // namespace schedscope
