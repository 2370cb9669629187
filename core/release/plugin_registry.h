#pragma once

#include <functional>

#include "framework/plugin.h"
#include "manifest/field.h"

namespace schedscope {

struct PluginKind {
  Symbol name;
  // `args` is its entry's in pluginConfig, and may be absent.
  std::function<std::unique_ptr<Plugin>(const Field& args)> make;
  Score weight = 0;
  bool on_by_default = true;
};

// In the order of the default profile.
std::vector<PluginKind> built_in_plugins(const Behaviour& behaviour);

}  // namespace schedscope
