#pragma once

#include "external/plugin_host.h"
#include "release/plugin_registry.h"

namespace schedscope {

// One entry of a scenario's `plugins`.
PluginKind decode_plugin_script(const Field& entry);
// One that has `code`. It is refused if there is no host.
PluginKind decode_plugin_code(const Field& entry, PluginHost* host);

}  // namespace schedscope
