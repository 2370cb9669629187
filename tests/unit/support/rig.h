#pragma once

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "sim/world.h"

namespace schedscope::test {

// A manifest or a step under construction.
struct Draft {
  Json json;

  // Merges in JSON text, as a merge patch does.
  Draft with(std::string_view patch) const;
  Draft spec(std::string_view patch) const;
  Draft label(const std::string& key, const std::string& value) const;
  Draft cordoned() const { return spec(R"({"unschedulable": true})"); }
  Draft on(const std::string& node) const;
  // Gives a step its `wait`.
  Draft then_wait(const std::string& duration) const;
};

Draft from_json(std::string_view text);
// With its hostname label, 8Gi of memory and 110 pod slots.
Draft node(const std::string& name, const std::string& cpu = "4");
// One container, named app.
Draft pod(const std::string& name, const std::string& cpu = "1");
Draft priority_class(const std::string& name, int value);

Draft apply(const Draft& object);
Draft apply(const std::vector<Draft>& objects);
Draft patch(const std::string& kind, const std::string& name, std::string_view merge);
Draft uncordon(const std::string& node);
Draft remove(const std::string& kind, const std::string& name);
Draft wait(const std::string& duration);

// A scenario. It has no controllers unless `settings` (more top-level fields) names some.
struct Story {
  std::vector<Draft> cluster;
  std::vector<Draft> steps;
  std::string settings = "{}";
  std::vector<PluginKind> plugins;

  Json json() const;
  std::shared_ptr<const Scenario> scenario() const;
};

inline constexpr const char* kLatestRelease = "{}";
inline constexpr const char* kOlderRelease = R"({"kubernetes": "1.32"})";
inline constexpr const char* kWithoutHints =
    R"({"kubernetes": "1.32", "featureGates": {"SchedulerQueueingHints": false}})";
// Settings for one release. `gates` is the inside of a JSON object.
inline std::string on_release(std::string_view release, std::string_view gates = {}) {
  return cat(R"({"kubernetes": ")", release, R"(", "featureGates": {)", gates, "}}");
}

// Plays a story to its end. Pods are named without "default/".
class Rig {
 public:
  explicit Rig(const Story& story);

  const World& world() const { return world_; }
  // As `runScenario` returns it.
  const Json& report() const { return report_; }

  // "" for none.
  std::string node_of(const std::string& pod) const;
  std::string message_of(const std::string& pod) const;
  std::string queue_of(const std::string& pod) const;
  // The trace's records of one type; about one pod, if it is named.
  std::vector<Json> records(const std::string& type, const std::string& pod = {}) const;
  // One field of each such record.
  Json column(const std::string& type, const std::string& pod, const std::string& field) const;
  // The pod's answer to the last event with this label.
  Json answer(const std::string& event, const std::string& pod) const;
  // As stored. `key` has the namespace, if there is one.
  Json object(const std::string& kind, const std::string& key) const;
  std::string warnings() const;

 private:
  World world_;
  Json report_;
};

// "steps[0].patch.name: the message" for a story that is refused; "accepted" otherwise.
std::string refusal(const Story& story);

}  // namespace schedscope::test
