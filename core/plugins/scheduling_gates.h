#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps a pod out of the queues while it has scheduling gates.
std::unique_ptr<Plugin> make_scheduling_gates();

}  // namespace schedscope
