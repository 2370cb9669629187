#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

struct HandOver {
  std::string scenario;  // As JSON.
  std::string pod;
};

// A few of the nodes and what matters on them, with names replaced. It is run, and given only if
// the pod waits there with the same blockers.
std::optional<HandOver> hand_over(LoadedCluster& cluster, std::string_view key, PluginHost* host);

}  // namespace schedscope
