#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct InterPodAffinityArgs {
  // What a placed pod's required affinity to the incoming pod adds to the score.
  std::int32_t hard_affinity_weight = 1;
  bool ignores_preferences_of_placed_pods = false;
};

// Draws pods to, or keeps them from, the domains where certain other pods are.
std::unique_ptr<Plugin> make_inter_pod_affinity(InterPodAffinityArgs args);

}  // namespace schedscope
