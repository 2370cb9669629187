#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Applies a pod's node selector and node affinity, and the profile's `added` affinity on top.
std::unique_ptr<Plugin> make_node_affinity(NodeAffinityRules added);

}  // namespace schedscope
