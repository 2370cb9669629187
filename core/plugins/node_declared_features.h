#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps a pod off nodes whose kubelet is too old for it, or has a feature turned off (KEP-5328).
std::unique_ptr<Plugin> make_node_declared_features();

}  // namespace schedscope
