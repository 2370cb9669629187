#include "controllers/kubelet_admission.h"

#include <nlohmann/json.hpp>

#include "api/basic_fit.h"
#include "manifest/render.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

Json quantities_json(const ResourceList& list) {
  Json map = Json::object();
  for (const auto& [name, amount] : list) map[name.str()] = format_quantity(name, amount);
  return map;
}

// The entry of `list` that has `value` under `key`, added if there is none.
Json& entry_with(Json& list, const char* key, std::string_view value) {
  for (Json& entry : list) {
    if (entry.contains(key) && entry[key] == value) return entry;
  }
  Json& entry = list.emplace_back();
  entry[key] = value;
  return entry;
}

std::string shortage(std::string_view what, const AdmissionFailure& lack) {
  return cat("Node didn't have enough ", what, ": ", lack.resource, ", requested: ", lack.requested,
             what == "resource" ? cat(", used: ", lack.used) : "", ", capacity: ", lack.capacity);
}

}  // namespace

bool is_shortage_for_kubelet(const AdmissionFailure& failure, const Pod& pod,
                             const NodeInfo& node) {
  // An extended resource that the node has never heard of may be the cluster's to give.
  if (is_extended_resource(failure.resource) && !node.node->allocatable.find(failure.resource))
    return false;
  return pod.extended_claim.empty() || failure.capacity != 0 ||
         !is_scalar_resource(failure.resource);
}

std::optional<KubeletRefusal> refusal_under_pressure(const Pod& pod, const Node& node) {
  std::vector<Symbol> pressures;
  for (const Condition& condition : node.conditions) {
    if (condition.status == kTrue &&
        has_word("MemoryPressure DiskPressure PIDPressure", condition.type.view()))
      pressures.push_back(condition.type);
  }
  if (pressures.empty() || is_critical(pod)) return std::nullopt;
  require_full_engine();
  const bool may_bear_low_memory =
      pod.spec->qos_class() != QosClass::BestEffort ||
      tolerates(pod.spec->tolerations, {Symbol("node.kubernetes.io/memory-pressure")});
  if (may_bear_low_memory && pressures == std::vector{Symbol("MemoryPressure")})
    return std::nullopt;
  return KubeletRefusal{Symbol("Evicted"),
                        cat("The node had condition: [", join(pressures, " "), "]. ")};
}

std::optional<KubeletRefusal> refusal_to_run(const Pod& pod, const NodeInfo& node,
                                             Shortages shortages) {
  for (const AdmissionFailure& failure : admission_check(pod, node, FailuresWanted::All)) {
    if (failure.resource.empty()) {
      return KubeletRefusal{failure.plugin,
                            cat("Predicate ", failure.plugin, " failed: ", failure.reason)};
    }
    if (shortages == Shortages::Ignored || !is_shortage_for_kubelet(failure, pod, node)) continue;
    return KubeletRefusal{Symbol(cat("OutOf", failure.resource)), shortage("resource", failure)};
  }
  for (const Taint& taint : node.node->taints) {
    if (taint.effect != TaintEffect::NoExecute || tolerates(pod.spec->tolerations, taint)) continue;
    return KubeletRefusal{
        Symbol("TaintToleration"),
        "Predicate TaintToleration failed: node(s) had taints that the pod didn't tolerate"};
  }
  if (const auto missing = node.node->undeclared(pod.spec->required_features); !missing.empty()) {
    return KubeletRefusal{
        Symbol("PodFeatureUnsupported"),
        cat("Pod requires node features that are not available: ", join(missing, ", "))};
  }
  return std::nullopt;
}

std::optional<KubeletRefusal> refusal_to_resize(const Pod& pod, const Pod& allocated,
                                                const NodeInfo& node) {
  std::optional<KubeletRefusal> refusal;
  for (const Symbol resource : {kMemory, kCpu}) {
    const std::int64_t had = allocated.request().total.get(resource);
    const AdmissionFailure need{.resource = resource,
                                .requested = pod.spec->request.total.get(resource),
                                .used = node.requested.get(resource) - had,
                                .capacity = node.allocatable.get(resource)};
    if (need.requested <= had) continue;
    if (need.requested > need.capacity)
      return KubeletRefusal{Symbol("Infeasible"), shortage("capacity", need)};
    if (exceeds_room(need.requested, need.capacity, need.used))
      refusal = {Symbol("Deferred"), shortage("resource", need)};
  }
  return refusal;
}

Json resize_status(const Pod& pod, const PodSpec& in_force,
                   const std::optional<KubeletRefusal>& refusal) {
  Json merge;
  Json& status = merge["status"] = std::move(render(pod)["status"]);
  for (const Container& container : in_force.containers) {
    if (container.role == Container::Role::Init) continue;
    const bool is_sidecar = container.role == Container::Role::Sidecar;
    Json& entry = entry_with(status[is_sidecar ? "initContainerStatuses" : "containerStatuses"],
                             "name", container.name.view());
    entry["allocatedResources"] = quantities_json(container.requests);
    entry["resources"]["requests"] = quantities_json(container.requests);
    entry["resources"]["limits"] = quantities_json(container.limits);
  }
  if (!in_force.pod_level_requests.empty()) {
    status["allocatedResources"] = status["resources"]["requests"] =
        quantities_json(in_force.pod_level_requests);
  }
  Json conditions = Json::array();
  for (Json& condition : status["conditions"]) {
    if (condition["type"] != "PodResizePending") conditions.push_back(std::move(condition));
  }
  if (refusal) {
    Json& pending = entry_with(conditions, "type", "PodResizePending");
    pending["status"] = "True";
    pending["reason"] = refusal->reason.view();
    pending["message"] = refusal->message;
  }
  status["conditions"] = std::move(conditions);
  return merge;
}

}  // namespace schedscope
