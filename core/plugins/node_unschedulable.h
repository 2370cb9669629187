#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps pods off cordoned nodes, unless they tolerate it.
std::unique_ptr<Plugin> make_node_unschedulable();

}  // namespace schedscope
