#pragma once

#include "../controllers/stories.h"

namespace schedscope::test {

// Its nodes have 8Gi of memory and 110 pod slots. `sizes` is the inside of a JSON object.
inline Draft node_group(const std::string& name, std::string_view sizes,
                        const std::string& cpu = "4") {
  Draft draft = from_json(R"({"apiVersion": "schedscope/v1", "kind": "NodeGroup"})");
  draft.json["metadata"]["name"] = name;
  draft.json["spec"]["template"]["status"] = node("", cpu).json["status"];
  return draft.spec(cat('{', sizes, '}'));
}

// "general-1/a general-2/b", without the slash where there is no zone.
inline std::string nodes_in(const Rig& rig) {
  std::vector<std::string> names;
  rig.world().objects().each<Node>([&](const Node& each) {
    names.push_back(each.zone().empty() ? each.key : cat(each.key, '/', each.zone()));
  });
  return join(names, " ");
}

inline Draft deployment(const std::string& name, int replicas, const std::string& cpu = "1") {
  return with_pod_spec(workload("Deployment", name, replicas), pod(name, cpu).json["spec"].dump());
}

// Every controller, and these of the autoscaler's settings.
inline Rig autoscale(std::vector<Draft> cluster, std::vector<Draft> steps = {},
                     std::string_view settings = {}, std::string_view release = "1.34") {
  return Rig({std::move(cluster), std::move(steps),
              cat(R"({"controllers": null, "kubernetes": ")", release, R"(", "autoscaler": {)",
                  settings, "}}")});
}

inline std::vector<Json> decisions(const Rig& rig, std::string_view action) {
  std::vector<Json> records = rig.records("nodeGroup");
  std::erase_if(records, [&](const Json& record) { return record["action"] != cat(action); });
  return records;
}

// The different messages of the events with this reason, a line for each.
inline std::string event_messages(const Rig& rig, std::string_view reason) {
  std::set<std::string> messages;
  for (const Json& event : rig.report()["events"]) {
    if (event["reason"] == cat(reason)) messages.insert(event["message"].get<std::string>());
  }
  return join(messages, "\n");
}

inline std::size_t node_count(const Rig& rig) {
  return rig.world().objects().all(Node::kKind).size();
}

inline std::int64_t pending_count(const Rig& rig) {
  return std::ranges::count_if(rig.report()["pods"],
                               [](const Json& each) { return !each.contains("node"); });
}

}  // namespace schedscope::test
