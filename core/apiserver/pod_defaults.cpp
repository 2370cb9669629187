#include "apiserver/pod_defaults.h"

#include <nlohmann/json.hpp>

#include "apiserver/older_gates.h"
#include "manifest/pod_spec.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

void default_container(const Field& container, bool host_network) {
  for (const auto& [name, limit] : container["resources"]["limits"].entries()) {
    container["resources"].ensure("requests").json().emplace(name, limit.json());
  }
  if (!host_network) return;
  for (const Field& port : container["ports"].items()) {
    if (port["hostPort"].integer() == 0 && port["containerPort"]) {
      port.json()["hostPort"] = port["containerPort"].json();
    }
  }
}

void default_pod_level_requests(const Field& spec) {
  const Field resources = spec["resources"];
  if (resources && !spec.behaviour().pod_level_resources) {
    resources.warn("Pod.PodLevelResourcesDropped");
    spec.json().erase("resources");
    return;
  }
  if (resources["limits"].entries().empty()) return;
  Json& requests = resources.ensure("requests").json();
  const ResourceList containers = peak_container_requests(decode_containers(spec));
  for (const Symbol name : {kCpu, kMemory}) {
    if (const auto sum = containers.find(name))
      requests.emplace(name.view(), format_quantity(name, *sum));
  }
  for (const auto& [name, limit] : resources["limits"].entries())
    requests.emplace(name, limit.json());
}

void merge_keys_of_term(const Field& term, const Labels& labels) {
  const Field selector = term["labelSelector"];
  if (!selector) return;
  for (const bool match : {true, false}) {
    for (const Field& key : term[match ? "matchLabelKeys" : "mismatchLabelKeys"].items()) {
      const auto value = labels.find(key.symbol());
      if (!value) continue;
      selector["matchExpressions"].items();  // Refuses anything but a list.
      selector.json()["matchExpressions"].push_back({{"key", key.text()},
                                                     {"operator", match ? "In" : "NotIn"},
                                                     {"values", Json::array({value->view()})}});
    }
  }
}

}  // namespace

void set_pod_defaults(const AdmissionRequest& request) {
  const Field spec = request.root.ensure("spec");
  drop_fields_of_older_gates(spec);
  const bool host_network = spec["hostNetwork"].flag();
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Field& container : spec[list].items()) default_container(container, host_network);
  }
  default_pod_level_requests(spec);
  if (spec["schedulerName"].text().empty()) spec.json()["schedulerName"] = kDefaultScheduler.view();
  if (!spec["terminationGracePeriodSeconds"]) spec.json()["terminationGracePeriodSeconds"] = 30;
}

void merge_label_keys(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  const Labels& labels = request.metadata.labels;
  for (const std::string_view side : {"podAffinity", "podAntiAffinity"}) {
    const Field rules = spec["affinity"][side];
    for (const Field& term : rules["requiredDuringSchedulingIgnoredDuringExecution"].items()) {
      merge_keys_of_term(term, labels);
    }
    for (const Field& item : rules["preferredDuringSchedulingIgnoredDuringExecution"].items()) {
      merge_keys_of_term(item["podAffinityTerm"], labels);
    }
  }
  if (!spec.behaviour().server_merges_spread_label_keys) return;
  for (const Field& item : spec["topologySpreadConstraints"].items())
    merge_keys_of_term(item, labels);
}

}  // namespace schedscope
