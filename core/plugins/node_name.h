#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Holds a pod to its spec.nodeName. Such pods skip the queue, so in practice it passes all.
std::unique_ptr<Plugin> make_node_name();

}  // namespace schedscope
