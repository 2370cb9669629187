#include "admission/quota_usage.h"

#include <nlohmann/json.hpp>

#include "admission/resource_names.h"
#include "api/devices.h"
#include "api/storage.h"
#include "api/workloads.h"
#include "manifest/json_slices.h"

namespace schedscope {
namespace {

using QuotaItem = ResourceQuota::Item;

// A decoded term has its pod's namespace whether or not the manifest named it.
bool names_namespaces(const Json& rules) {
  if (!rules.is_structured()) return false;
  return !json_at(rules, {"namespaces"}).empty() ||
         !json_at(rules, {"namespaceSelector"}).is_null() ||
         (!rules.contains("topologyKey") && std::ranges::any_of(rules, names_namespaces));
}

bool accepts_class(const Requirement& scope, Symbol name) {
  return scope.accepts(name.empty() ? std::nullopt : std::optional(name));
}

bool is_pod_in_scope(const PodSpec& spec, const Requirement& scope) {
  if (scope.key == "PriorityClass")
    return accepts_class(scope, Symbol(text_at(spec.source, {"priorityClassName"})));
  if (scope.key == "CrossNamespacePodAffinity") {
    return !spec.affinity_terms.empty() &&
           names_namespaces(parse_json(json_member(spec.source, "affinity")));
  }
  if (scope.key == (spec.active_deadline ? "Terminating" : "NotTerminating")) return true;
  return scope.key == (spec.qos_class() == QosClass::BestEffort ? "BestEffort" : "NotBestEffort");
}

// Overhead adds to a limit only where there is one.
Quantity limit_of(const PodSpec& spec, Symbol resource) {
  auto limit = spec.pod_level_limits.find(resource);
  if (!limit) limit = peak_container_limits(spec.containers).find(resource);
  if (limit <= Quantity()) return {};
  return *limit + spec.overhead.find(resource).value_or(Quantity());
}

Quantity pod_usage(const Pod& pod, const QuotaItem& item) {
  using enum ResourceQuota::Measure;
  if (item.measure == Requests) return pod.request().exact.find(item.subject).value_or(Quantity());
  if (item.measure == Limits) return limit_of(*pod.spec, item.subject);
  return Quantity::of_units(item.measure == Pods ? 1 : 0);
}

std::int64_t claim_usage(const PersistentVolumeClaim& claim, const QuotaItem& item) {
  using enum ResourceQuota::Measure;
  if (!item.subject.empty() && item.subject != claim.storage_class) return 0;
  if (item.measure == Storage) return claim.size.units();
  return item.measure == Claims ? 1 : 0;
}

std::int64_t service_usage(const Service& service, const QuotaItem& item) {
  using enum ResourceQuota::Measure;
  const Json spec = parse_json(*service.source)["spec"];
  const bool is_balancer = json_at(spec, {"type"}) == "LoadBalancer";
  if (item.measure == LoadBalancers) return is_balancer ? 1 : 0;
  if (item.measure != NodePorts || (!is_balancer && json_at(spec, {"type"}) != "NodePort"))
    return 0;
  const bool gets_ports = json_at(spec, {"allocateLoadBalancerNodePorts"}) != false;
  return std::ranges::count_if(json_at(spec, {"ports"}), [&](const Json& port) {
    return gets_ports || json_at(port, {"nodePort"}) > 0;
  });
}

// A request counts as the most that it could get.
std::int64_t device_usage(const ResourceClaim& claim, const QuotaItem& item) {
  constexpr std::int64_t kMostDevicesOfAClaim = 32;
  if (item.measure != ResourceQuota::Measure::Devices) return 0;
  std::int64_t total = 0;
  for (const DeviceRequest& request : claim.requests) {
    std::int64_t most = 0;
    for (const DeviceDemand& demand : request.alternatives) {
      if (demand.class_name == item.subject)
        most = std::max(most, demand.count.value_or(kMostDevicesOfAClaim));
    }
    total = saturating_add(total, most);
  }
  return total;
}

Quantity item_usage(const Object& object, const QuotaItem& item, UnixSeconds now,
                    const ObjectStore& objects) {
  std::int64_t count = 0;
  if (item.measure == ResourceQuota::Measure::Objects) {
    count = resource_name_of(object, objects) == item.subject.view() ? 1 : 0;
  } else if (const Pod* pod = as<Pod>(&object)) {
    if (!pod->is_finished() && (!pod->is_terminating() || now <= counts_until(*pod)))
      return pod_usage(*pod, item);
  } else if (const auto* claim = as<PersistentVolumeClaim>(&object)) {
    count = claim_usage(*claim, item);
  } else if (const auto* service = as<Service>(&object)) {
    count = service_usage(*service, item);
  } else if (const auto* devices = as<ResourceClaim>(&object)) {
    count = device_usage(*devices, item);
  }
  return Quantity::of_units(count);
}

}  // namespace

std::vector<std::shared_ptr<const ResourceQuota>> quotas_in(Symbol ns, const ObjectStore& objects) {
  std::vector<std::shared_ptr<const ResourceQuota>> quotas;
  objects.each_in<ResourceQuota>(ns, [&](const ResourceQuota& quota) {
    quotas.push_back(objects.find<ResourceQuota>(quota.key));
  });
  return quotas;
}

bool is_in_scope(const Object& object, const ResourceQuota& quota) {
  return std::ranges::all_of(quota.scopes, [&](const Requirement& scope) {
    if (const Pod* pod = as<Pod>(&object)) return is_pod_in_scope(*pod->spec, scope);
    const auto* claim = as<PersistentVolumeClaim>(&object);
    return claim && scope.key == "VolumeAttributesClass" &&
           accepts_class(scope, claim->attributes_class);
  });
}

std::vector<Quantity> quota_usage(const Object* object, const ResourceQuota& quota,
                                  const ObjectStore& objects) {
  std::vector<Quantity> usage(quota.items.size());
  if (!object || !is_in_scope(*object, quota)) return usage;
  for (std::size_t i = 0; i < usage.size(); ++i)
    usage[i] = item_usage(*object, quota.items[i], quota.counted_at, objects);
  return usage;
}

}  // namespace schedscope
