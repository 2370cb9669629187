#pragma once

#include "framework/profile.h"
#include "release/plugin_registry.h"

namespace schedscope {

// The default plugins, changed by one entry of a configuration's `profiles`, which may be absent.
Profile build_profile(const Field& entry, std::span<const PluginKind> registry);
// The same profile, in which no scripted or JavaScript plugin is enabled.
Profile with_only_built_in_plugins(const Profile& profile, const Behaviour& behaviour);

}  // namespace schedscope
