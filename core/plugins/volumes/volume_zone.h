#pragma once

#include "framework/plugin.h"

namespace schedscope {

// A volume whose labels name zones or regions is usable only there.
std::unique_ptr<Plugin> make_volume_zone();

}  // namespace schedscope
