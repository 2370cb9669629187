#include <emscripten/bind.h>

#include "js_plugin_host.h"
#include "wire/engine.h"

namespace {

void set_plugin_host(schedscope::Engine& engine, emscripten::val host) {
  engine.set_plugin_host(schedscope::wrap_plugin_host(std::move(host)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(schedscope) {
  emscripten::class_<schedscope::Engine>("Engine")
      .constructor<>()
      .function("request", &schedscope::Engine::request)
      .function("setPluginHost", &set_plugin_host);
}
