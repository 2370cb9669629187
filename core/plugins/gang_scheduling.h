#pragma once

#include "framework/plugin.h"

namespace schedscope {

std::unique_ptr<Plugin> make_gang_scheduling(const Behaviour& behaviour);

}  // namespace schedscope
