#pragma once

#include "framework/plugin.h"

namespace schedscope {

// A node can attach only so many volumes of each CSI driver.
std::unique_ptr<Plugin> make_node_volume_limits();

}  // namespace schedscope
