#pragma once

#include <map>
#include <memory>
#include <string>

namespace schedscope {

class Case;
class History;
class PluginHost;
class Timeline;

// The whole core behind one call: JSON in, JSON out. web/src/engine/protocol.ts has the shapes.
class Engine {
 public:
  // Never throws. The reply is {"result": ...} or {"error": {"message", "path"}}.
  std::string request(std::string json);
  // Until one is set, a scenario whose plugins have code is refused.
  void set_plugin_host(std::shared_ptr<PluginHost> host) { host_ = std::move(host); }

 private:
  std::string reply_to(std::string json);

  std::shared_ptr<PluginHost> host_;
  bool busy_ = false;
  std::map<std::string, std::shared_ptr<Timeline>, std::less<>> runs_;
  std::shared_ptr<History> large_run_;
  std::map<std::string, std::shared_ptr<Case>, std::less<>> cases_;
};

}  // namespace schedscope
