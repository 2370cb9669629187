#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Orders the queue: higher priority first.
std::unique_ptr<Plugin> make_priority_sort();

}  // namespace schedscope
