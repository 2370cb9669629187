#pragma once

#include "framework/plugin.h"

namespace schedscope {

// A node can attach only so many volumes of each CSI driver.
std::unique_ptr<Plugin> make_node_volume_limits();

struct AttachCount {
  Symbol driver;
  std::int64_t limit = 0;
  std::int64_t used = 0;
  std::int64_t added = 0;  // By the pod.
  Status error;            // Instead of the rest.
};

// For each driver of the pod's volumes that has a limit on the node.
std::vector<AttachCount> attach_counts(const Cycle& cycle, const NodeInfo& node);

}  // namespace schedscope
