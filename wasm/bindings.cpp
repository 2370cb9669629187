#include <emscripten/bind.h>

#include "wire/engine.h"

EMSCRIPTEN_BINDINGS(schedscope) {
  emscripten::class_<schedscope::Engine>("Engine").constructor<>().function(
      "request", &schedscope::Engine::request);
}
