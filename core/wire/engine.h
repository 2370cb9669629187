#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "wire/operations.h"

namespace schedscope {

class PluginHost;
struct Session;

// The whole core behind one call: JSON in, JSON out. A request names its operation in `op`.
// web/src/engine/protocol.ts describes what each operation takes and gives.
class Engine {
 public:
  Engine();  // With every operation.
  // With only these groups. The code behind the others is left out of the program.
  explicit Engine(std::initializer_list<Operations> groups);

  // Never throws. The reply is {"result": ...} or {"error": {"message", "path"}}.
  std::string request(std::string json);
  // Until one is set, a scenario whose plugins have code is refused.
  void set_plugin_host(std::shared_ptr<PluginHost> host);

 private:
  std::string reply_to(std::string json);
  const Operation& operation_for(const Request& request) const;

  std::vector<Operations> groups_;
  std::shared_ptr<Session> session_;
  bool busy_ = false;
};

}  // namespace schedscope
