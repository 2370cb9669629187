#pragma once

#include "framework/plugin.h"
#include "plugins/spread_rules.h"

namespace schedscope {

// Keeps a group of pods evenly spread over zones, nodes or any other label (KEP-895).
std::unique_ptr<Plugin> make_pod_topology_spread(DefaultConstraints defaults);

}  // namespace schedscope
