#pragma once

#include "framework/plugin.h"

namespace schedscope {

std::unique_ptr<Plugin> make_topology_placement();

}  // namespace schedscope
