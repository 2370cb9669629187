#pragma once

#include "support/rig.h"

namespace schedscope::test {

// Settings with one scripted plugin, Test, that acts on pods labelled test=yes.
inline std::string scripted(std::string_view script, const char* settings = kLatestRelease) {
  const Draft plugin =
      from_json(script).with(R"({"name": "Test", "selector": {"matchLabels": {"test": "yes"}}})");
  Json all = Json::parse(settings);
  all["plugins"] = Json::array({plugin.json});
  return all.dump();
}

inline Draft subject(const std::string& cpu = "1") { return pod("web", cpu).label("test", "yes"); }

inline Draft widget() {
  return from_json(
      R"({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "w"}})");
}

}  // namespace schedscope::test
