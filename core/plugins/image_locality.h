#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Prefers nodes that already hold the pod's images.
std::unique_ptr<Plugin> make_image_locality();

}  // namespace schedscope
