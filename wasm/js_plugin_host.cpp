#include "js_plugin_host.h"

#include <emscripten/bind.h>

namespace schedscope {
namespace {

class JsCode : public HostedCode {
 public:
  explicit JsCode(emscripten::val code) : code_(std::move(code)) {}

  std::string describe() override { return code_.call<std::string>("describe"); }
  std::string answer(const std::string& question) override {
    return code_.call<std::string>("answer", question);
  }

 private:
  emscripten::val code_;
};

class JsPluginHost : public PluginHost {
 public:
  explicit JsPluginHost(emscripten::val host) : host_(std::move(host)) {}

  std::unique_ptr<HostedCode> start(const std::string& code) override {
    return std::make_unique<JsCode>(host_.call<emscripten::val>("start", code));
  }

 private:
  emscripten::val host_;
};

}  // namespace

std::shared_ptr<PluginHost> wrap_plugin_host(emscripten::val host) {
  return std::make_shared<JsPluginHost>(std::move(host));
}

}  // namespace schedscope
