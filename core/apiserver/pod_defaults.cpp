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

void fill_in_pod_level(const Field& resources, std::span<const Container> containers) {
  const auto fill_in = [&](const char* side, Symbol name, Quantity amount) {
    resources.ensure(side).json().emplace(name.view(), format_quantity(name, amount));
  };
  const ResourceList limits = peak_container_limits({containers.begin(), containers.end()});
  for (const auto& [name, sum] : limits) {
    if (!resources.behaviour().pod_level_refuses_huge_pages && is_huge_pages(name) &&
        !resources["requests"][name.view()])
      fill_in("limits", name, sum);
  }
  const bool is_complete = resources.behaviour().pod_level_defaults_follow_admission;
  if (!is_complete && resources["limits"].entries().empty()) return;
  for (const auto& [name, sum] : peak_container_requests(containers)) {
    if (name == kCpu || name == kMemory) fill_in("requests", name, sum);
  }
  for (const auto& [name, limit] : resources["limits"].entries())
    resources.ensure("requests").json().emplace(name, limit.json());
  if (!is_complete) return;
  // A resource that every container limits is limited for the pod too.
  for (const auto& [name, request] : decode_resource_list(resources["requests"])) {
    const auto limits_it = [&, resource = name](const Container& each) {
      return each.limits.find(resource).has_value();
    };
    if (limits.find(name) && std::ranges::all_of(containers, limits_it))
      fill_in("limits", name, std::max(request, *limits.find(name)));
  }
}

void default_pod_level_resources(const Field& spec) {
  const Field resources = spec["resources"];
  if (!resources["requests"].entries().empty() || !resources["limits"].entries().empty())
    fill_in_pod_level(resources, decode_containers(spec));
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

// Each of a term's matchLabelKeys and mismatchLabelKeys becomes an expression of its selector,
// with the value that the pod's own label has.
void merge_label_keys(const Field& spec, const Labels& labels) {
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

}  // namespace

void set_pod_defaults(const AdmissionRequest& request) {
  const Field spec = request.root.ensure("spec");
  drop_fields_of_older_gates(spec);
  const bool host_network = spec["hostNetwork"].flag();
  for (const std::string_view list : {"initContainers", "containers"}) {
    for (const Field& container : spec[list].items()) default_container(container, host_network);
  }
  if (spec["resources"] && !spec.behaviour().pod_level_resources) {
    spec["resources"].warn("Pod.PodLevelResourcesDropped");
    spec.json().erase("resources");
  }
  if (!spec.behaviour().pod_level_defaults_follow_admission) default_pod_level_resources(spec);
  if (spec["schedulerName"].text().empty()) spec.json()["schedulerName"] = kDefaultScheduler.view();
  if (!spec["terminationGracePeriodSeconds"]) spec.json()["terminationGracePeriodSeconds"] = 30;
}

void prepare_new_pod(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  if (spec.behaviour().pod_level_defaults_follow_admission) default_pod_level_resources(spec);
  merge_label_keys(spec, request.metadata.labels);
}

}  // namespace schedscope
