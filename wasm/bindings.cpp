#include <emscripten/bind.h>

#include "js_plugin_host.h"
#include "wire/engine.h"

namespace {

using emscripten::val;

// Hands out views of its own text, since Embind's strings are copied twice and decoded by a loop.
// A view lasts until the next call.
class BoundEngine {
 public:
  val request_room(std::size_t size) {
    std::string().swap(reply_);
    request_.resize(size);
    return view_of(request_);
  }

  val answer() {
    reply_ = engine_.request(std::exchange(request_, {}));
    return view_of(reply_);
  }

  void set_plugin_host(val host) {
    engine_.set_plugin_host(schedscope::wrap_plugin_host(std::move(host)));
  }

 private:
  static val view_of(std::string& text) {
    return val(
        emscripten::typed_memory_view(text.size(), reinterpret_cast<std::uint8_t*>(text.data())));
  }

#ifdef SCHEDSCOPE_SMALL
  // An embed needs neither diagnosis nor the large-cluster view.
  schedscope::Engine engine_{schedscope::run_operations(), schedscope::kubectl_operations()};
#else
  schedscope::Engine engine_;
#endif
  std::string request_;
  std::string reply_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(schedscope) {
  emscripten::class_<BoundEngine>("Engine")
      .constructor<>()
      .function("requestRoom", &BoundEngine::request_room)
      .function("answer", &BoundEngine::answer)
      .function("setPluginHost", &BoundEngine::set_plugin_host);
}
