#include "manifest/render.h"

#include <nlohmann/json.hpp>

#include "api/node_group.h"
#include "api/policies.h"
#include "api/resource_quota.h"
#include "api/workloads.h"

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
  // Binding may have added these.
  for (const Symbol key : {kZoneLabel, kRegionLabel}) {
    if (const auto value = pod.labels.find(key))
      root["metadata"]["labels"][key.str()] = value->view();
  }
  Json& status = root["status"];
  status["phase"] = name_of(pod.phase);
  set_or_erase(status, "reason", pod.status_reason.view());
  set_or_erase(status, "message", pod.status_message);
  set_or_erase(status, "nominatedNodeName", pod.nominated_node.view());
  if (pod.start_time) status["startTime"] = format_timestamp(*pod.start_time);
  if (!pod.conditions.empty()) {
    status["conditions"] = render_conditions(pod.conditions, status["conditions"]);
  }
}

void add_reported_status(const ReportedStatus& reported, Json& status) {
  if (!status.is_object()) status = Json::object();
  for (const auto& [name, count] : reported.counts) status[std::string(name)] = count;
  for (const auto& [name, text] : reported.texts) status[std::string(name)] = text;
  const Json written = status["conditions"];
  status.erase("conditions");
  if (!reported.conditions.empty())
    status["conditions"] = render_conditions(reported.conditions, written);
}

void add_budget_status(const PodDisruptionBudget& budget, Json& status) {
  if (status.is_object() && budget.disrupted_pods.empty()) status.erase("disruptedPods");
  add_reported_status({{{"currentHealthy", budget.health.healthy},
                        {"desiredHealthy", budget.health.desired},
                        {"expectedPods", budget.health.expected},
                        {"disruptionsAllowed", budget.disruptions_allowed}}},
                      status);
}

void add_quota_status(const ResourceQuota& quota, Json& status) {
  require_full_engine();
  status = Json::object();
  for (const ResourceQuota::Item& item : quota.items) {
    status["hard"][item.name.str()] = format_hard(item);
    if (item.measure != ResourceQuota::Measure::Nothing)
      status["used"][item.name.str()] = format_usage(item, item.used);
  }
}

}  // namespace

Json render(const Object& object) {
  Json root = parse_json(*object.source);
  Json& metadata = root["metadata"];
  metadata["name"] = object.name();
  set_or_erase(metadata, "namespace", object.ns.view());
  metadata["uid"] = object.uid_text();
  metadata["resourceVersion"] = cat(object.resource_version);
  metadata["creationTimestamp"] = format_timestamp(object.created);
  if (object.deletion_deadline) {
    metadata["deletionTimestamp"] = format_timestamp(*object.deletion_deadline);
  }
  if (const Pod* pod = as<Pod>(&object)) add_pod_state(*pod, root);
  if (const Workload* workload = as_workload(&object); workload && workload->reported) {
    add_reported_status(*workload->reported, root["status"]);
  }
  if (const auto* group = as<NodeGroup>(&object); group && group->reported) {
    add_reported_status(*group->reported, root["status"]);
  }
  if (const auto* budget = as<PodDisruptionBudget>(&object); budget && budget->is_reported) {
    add_budget_status(*budget, root["status"]);
  }
  if (const auto* quota = as<ResourceQuota>(&object)) add_quota_status(*quota, root["status"]);
  return root;
}

}  // namespace schedscope
