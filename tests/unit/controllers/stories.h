#pragma once

// Builders and questions that the controllers' tests share.

#include "support/rig.h"

namespace schedscope::test {

inline constexpr const char* kAllControllers = R"({"controllers": null})";

inline Rig play(std::vector<Draft> cluster, std::vector<Draft> steps = {},
                const char* settings = kAllControllers) {
  return Rig({std::move(cluster), std::move(steps), settings});
}

// Its pods are labelled app=NAME, and request 1 cpu.
inline Draft workload(const std::string& kind, const std::string& name, int replicas = -1) {
  Draft draft = from_json(cat(R"({"apiVersion": "apps/v1", "kind": ")", kind,
                              R"(", "metadata": {"name": ")", name, R"("}})"));
  Json& spec = draft.json["spec"];
  spec["selector"]["matchLabels"]["app"] = name;
  spec["template"]["metadata"]["labels"]["app"] = name;
  spec["template"]["spec"] = pod(name).json["spec"];
  if (replicas >= 0) spec["replicas"] = replicas;
  return draft;
}

inline Draft with_pod_spec(const Draft& owner, std::string_view spec) {
  return owner.spec(cat(R"({"template": {"spec": )", spec, "}}"));
}

inline Draft budget_for(const std::string& app, std::string_view spec) {
  return workload("PodDisruptionBudget", app)
      .with(R"({"apiVersion": "policy/v1", "spec": {"template": null}})")
      .spec(spec);
}

inline Draft scale(const std::string& kind, const std::string& name, int replicas) {
  return patch(kind, name, cat(R"({"spec": {"replicas": )", replicas, "}}"));
}

inline Draft restart(const std::string& kind, const std::string& name) {
  return patch(
      kind, name,
      R"({"spec": {"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": "now"}}}}})");
}

inline Draft drain(const std::string& node) {
  return from_json(cat(R"({"drain": {"node": ")", node, R"("}})"));
}

inline Draft set_ready(const std::string& node, const std::string& status) {
  return patch(
      "Node", node,
      cat(R"({"status": {"conditions": [{"type": "Ready", "status": ")", status, R"("}]}})"));
}

// The node of every pod, sorted, with "-" for none: "- a a b".
inline std::string placement(const Rig& rig) {
  std::vector<std::string> nodes;
  for (const Json& pod : rig.report().at("pods")) nodes.push_back(pod.value("node", "-"));
  std::ranges::sort(nodes);
  return join(nodes, " ");
}

// What the steps after `cluster` did to pods: "+" for one made, "-" for one marked for deletion,
// "x" for one gone; each followed by the name if `named`.
inline std::string pod_history(const Rig& rig, bool named = false) {
  static const std::map<std::string, std::string> kSigns{
      {"created", "+"}, {"terminating", "-"}, {"deleted", "x"}};
  std::vector<std::string> entries;
  for (const Json& record : rig.records("object")) {
    const auto sign = kSigns.find(record.at("verb"));
    if (record.at("step") == 0 || record.at("object").at("kind") != "Pod" || sign == kSigns.end())
      continue;
    entries.push_back(sign->second + (named ? record.at("object").value("name", "") : ""));
  }
  return join(entries, named ? " " : "");
}

inline Json status_of(const Rig& rig, const std::string& kind, const std::string& name) {
  return rig.object(kind, "default/" + name)["status"];
}

inline Millis time_in_last_step(const Rig& rig) {
  return rig.world().now() - rig.world().step_start();
}

}  // namespace schedscope::test
