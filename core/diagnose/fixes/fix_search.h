#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// Proved fixes, least disturbing first, and those that defeat a guard last. A search that is not
// `thorough` makes few replays, and costly ones only while it has found nothing.
std::vector<Fix> find_fixes(LoadedCluster& cluster, const Pod& pod, const Survey& survey,
                            bool thorough);

}  // namespace schedscope
