#pragma once

#include <map>
#include <memory>
#include <string>

namespace schedscope {

class Timeline;

// The whole core behind one call: JSON in, JSON out. web/src/engine/protocol.ts has the shapes.
class Engine {
 public:
  // Never throws. The reply is {"result": ...} or {"error": {"message", "path"}}.
  std::string request(std::string json);

 private:
  std::map<std::string, std::shared_ptr<Timeline>, std::less<>> runs_;
};

}  // namespace schedscope
