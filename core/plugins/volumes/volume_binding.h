#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct VolumeBindingArgs {
  // How long PreBind waits for the claims to be bound.
  Millis bind_timeout = 10 * kMinute;
};

// A pod goes only where its claims have volumes, or can be given them.
std::unique_ptr<Plugin> make_volume_binding(VolumeBindingArgs args);

}  // namespace schedscope
