#pragma once

#include "framework/plugin.h"

namespace schedscope {

// A profile can enable a plugin's Filter without its PreFilter, or Score without PreScore. Some of
// Kubernetes' plugins then fail, and this is their error. The others do that work late, and for
// them this is Success.
Status missing_state(const Plugin& plugin, Point point);

}  // namespace schedscope
