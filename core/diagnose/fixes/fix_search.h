#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// Proved fixes, least disturbing first, and those that defeat a guard last. A search that is not
// `thorough` makes few replays, and costly ones only while it has found nothing.
// Pods of one `likeness` share their replays, and must be given the very same `survey`.
std::vector<Fix> find_fixes(LoadedCluster& cluster, const Pod& pod, const Survey& survey,
                            bool thorough, const std::string& likeness);

}  // namespace schedscope
