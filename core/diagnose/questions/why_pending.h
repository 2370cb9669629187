#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// Unless it is `thorough`, the diagnosis of a large cluster is abridged, so that the whole takes
// time in proportion to the input.
PodDiagnosis diagnose_pod(LoadedCluster& cluster, std::string_view key, bool thorough);

}  // namespace schedscope
