#pragma once

#include <emscripten/val.h>

#include "external/plugin_host.h"

namespace schedscope {

// `host` is a `PluginHost` of web/src/engine/plugins/messages.ts. Its methods must not throw.
std::shared_ptr<PluginHost> wrap_plugin_host(emscripten::val host);

}  // namespace schedscope
