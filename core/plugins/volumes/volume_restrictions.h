#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Some disks, and every ReadWriteOncePod claim, serve one pod at a time.
std::unique_ptr<Plugin> make_volume_restrictions();

}  // namespace schedscope
