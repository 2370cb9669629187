#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

struct Capacity {
  std::size_t copies = 0;
  bool at_least = false;
  std::map<std::string, std::size_t> nodes;
  Reason message;
  std::vector<LikeNodes> groups;
  std::vector<Reason> caveats;
};

// Adds copies of the pod, with the controllers at work and evicting nothing, until one fits
// nowhere.
Capacity capacity_for(LoadedCluster& cluster, std::string_view key, std::size_t limit);

}  // namespace schedscope
