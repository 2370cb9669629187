#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Allocates the devices of a pod's resource claims.
std::unique_ptr<Plugin> make_dynamic_resources();

}  // namespace schedscope
