#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Tells the API server the pod's node.
std::unique_ptr<Plugin> make_default_binder();

}  // namespace schedscope
