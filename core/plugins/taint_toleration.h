#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps pods off nodes whose taints they do not tolerate, and prefers untainted nodes.
std::unique_ptr<Plugin> make_taint_toleration();

}  // namespace schedscope
