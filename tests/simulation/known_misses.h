#pragma once

#include "sim/world.h"

namespace schedscope::simulation {

// A sleeping pod, and the cluster just after something changed.
struct Scene {
  const Pod& pod;
  const World& world;
  std::function<bool(const char* plugin, Symbol node)> refuses;
};

// Why Kubernetes itself wakes no pod that `plugin` rejected, although one of these changes made the
// plugin give way. Empty if it does wake them.
std::string_view known_miss(Symbol plugin, const Scene& scene, const std::vector<Change>& changes);

}  // namespace schedscope::simulation
