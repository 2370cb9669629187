#pragma once

#include "plugins/resource_allocation.h"

namespace schedscope {

struct VolumeBindingArgs {
  // How long PreBind waits for the claims to be bound.
  Millis bind_timeout = 10 * kMinute;
  // The score for each utilization of a node's storage. By default emptier is better.
  std::vector<ScoringStrategy::ShapePoint> shape{{0, 10}, {100, 0}};
};

// A pod goes only where its claims have volumes, or can be given them.
std::unique_ptr<Plugin> make_volume_binding(VolumeBindingArgs args);

}  // namespace schedscope
