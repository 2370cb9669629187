#include "manifest/render.h"

#include <nlohmann/json.hpp>

#include "api/pod.h"

namespace schedscope {
namespace {

void set_or_erase(Json& map, const char* key, std::string_view text) {
  if (text.empty()) {
    map.erase(key);
  } else {
    map[key] = text;
  }
}

Json render_conditions(const std::vector<Condition>& conditions, const Json& written) {
  Json list = Json::array();
  for (const Condition& condition : conditions) {
    Json entry{{"type", condition.type.view()}};
    // Keeps the fields that are not modelled, such as lastTransitionTime.
    for (const Json& old : written) {
      if (old.contains("type") && old["type"] == entry["type"]) entry = old;
    }
    entry["status"] = condition.status.view();
    set_or_erase(entry, "reason", condition.reason.view());
    set_or_erase(entry, "message", condition.message);
    list.push_back(std::move(entry));
  }
  return list;
}

void add_pod_state(const Pod& pod, Json& root) {
  root["spec"] = parse_json(pod.spec->source);
  set_or_erase(root["spec"], "nodeName", pod.node_name.view());
  Json& status = root["status"];
  status["phase"] = name_of(pod.phase);
  set_or_erase(status, "nominatedNodeName", pod.nominated_node.view());
  if (pod.start_time) status["startTime"] = format_timestamp(*pod.start_time);
  if (!pod.conditions.empty()) {
    status["conditions"] = render_conditions(pod.conditions, status["conditions"]);
  }
}

}  // namespace

Json render(const Object& object) {
  Json root = parse_json(*object.source);
  Json& metadata = root["metadata"];
  metadata["name"] = object.name();
  set_or_erase(metadata, "namespace", object.ns.view());
  metadata["uid"] = object.uid_text();
  metadata["resourceVersion"] = std::to_string(object.resource_version);
  metadata["creationTimestamp"] = format_timestamp(object.created);
  if (object.deletion_deadline) {
    metadata["deletionTimestamp"] = format_timestamp(*object.deletion_deadline);
  }
  if (const Pod* pod = as<Pod>(&object)) add_pod_state(*pod, root);
  return root;
}

}  // namespace schedscope
