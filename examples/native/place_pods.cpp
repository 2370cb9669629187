// Plays a scenario that is written in JSON, and prints where each pod ends up.
#include <schedscope/wire/engine.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

using Json = nlohmann::json;

int main(int argc, char** argv) try {
  std::ifstream file(argc == 2 ? argv[1] : "");
  if (!file) throw std::runtime_error("usage: place_pods SCENARIO.json");

  schedscope::Engine engine;
  const Json request = {{"op", "report"}, {"trace", false}, {"scenario", Json::parse(file)}};
  const Json reply = Json::parse(engine.request(request.dump()));
  if (reply.contains("error")) throw std::runtime_error(reply["error"].dump());

  const Json& report = reply["result"];
  for (const auto& [name, pod] : report["pods"].items()) {
    std::cout << name << ": " << pod.value("node", pod.value("message", "not tried")) << '\n';
  }
  for (const Json& warning : report["warnings"]) std::cerr << "warning: " << warning << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
