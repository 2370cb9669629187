#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps two pods from taking the same host port.
std::unique_ptr<Plugin> make_node_ports();

}  // namespace schedscope
