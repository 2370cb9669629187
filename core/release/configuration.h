#pragma once

#include "framework/profile.h"
#include "release/plugin_registry.h"

namespace schedscope {

// From the fields of a KubeSchedulerConfiguration, which may be absent. Refuses what the real
// scheduler would not start with.
SchedulerConfig decode_configuration(const Field& config, std::span<const PluginKind> registry);

}  // namespace schedscope
