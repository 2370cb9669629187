#pragma once

#include "release/plugin_registry.h"

namespace schedscope {

// One entry of a scenario's `plugins`.
PluginKind decode_plugin_script(const Field& entry);

}  // namespace schedscope
