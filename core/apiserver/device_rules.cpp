#include "apiserver/device_rules.h"

#include <nlohmann/json.hpp>

#include "manifest/devices.h"

namespace schedscope {

namespace {

Field claim_spec_in(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  return request.is_for<ResourceClaimTemplate>() ? spec["spec"] : spec;
}

struct GatedFields {
  bool Behaviour::* is_on;
  std::string_view gate;
  std::string_view keys;  // Separated by spaces. No key is used by two features.
};

constexpr GatedFields kGatedFields[] = {
    {&Behaviour::device_extended_resources, "DRAExtendedResource", "extendedResourceName"},
    {&Behaviour::device_taints, "DRADeviceTaints", "taints tolerations"},
    {&Behaviour::partitionable_devices, "DRAPartitionableDevices",
     "sharedCounters perDeviceNodeSelection consumesCounters nodeName nodeSelector allNodes"},
    {&Behaviour::consumable_capacity, "DRAConsumableCapacity",
     "allowMultipleAllocations requestPolicy capacity distinctAttribute shareID consumedCapacity"},
    {&Behaviour::device_binding_conditions, "DRADeviceBindingConditions",
     "bindsToNode bindingConditions bindingFailureConditions"},
};

// Drops those of `keys` whose gate is off, and returns whether there were any.
bool drop_if_gated(const Field& map, std::string_view keys) {
  const Behaviour& behaviour = map.behaviour();
  // With the whole feature off, the object has a warning of its own.
  if (!behaviour.dynamic_resources) return false;
  bool has_dropped = false;
  for (const std::string_view key : split(keys, " ")) {
    if (!map[key]) continue;
    const GatedFields& feature = *std::ranges::find_if(
        kGatedFields, [&](const GatedFields& each) { return has_word(each.keys, key); });
    if (behaviour.*feature.is_on) continue;
    // Binding conditions only delay a pod that has its node.
    has_dropped |=
        map.drop(key, Reason("Device.FieldDropped").with("gate", feature.gate),
                 key.starts_with("binding") ? Remark::Kind::Note : Remark::Kind::NotUnderstood);
  }
  return has_dropped;
}

void drop_gated_constraints(const Field& list) {
  const std::vector<Field> constraints = list.items();
  for (std::size_t i = constraints.size(); i-- > 0;) {
    if (drop_if_gated(constraints[i], "distinctAttribute") && !constraints[i]["matchAttribute"])
      list.json().erase(i);
  }
}

}  // namespace

void set_device_class_defaults(const AdmissionRequest& request) {
  require_full_engine();
  drop_if_gated(request.root["spec"], "extendedResourceName");
}

void set_slice_defaults(const AdmissionRequest& request) {
  require_full_engine();
  const Field spec = request.root["spec"];
  drop_if_gated(spec, "sharedCounters perDeviceNodeSelection");
  for (const Field& item : spec["devices"].items()) {
    const Field device = item["basic"] ? item["basic"] : item;
    drop_if_gated(device,
                  "taints consumesCounters nodeName nodeSelector allNodes allowMultipleAllocations "
                  "bindsToNode bindingConditions bindingFailureConditions");
    for (const auto& [name, capacity] : device["capacity"].entries())
      drop_if_gated(capacity, "requestPolicy");
  }
}

void set_device_claim_defaults(const AdmissionRequest& request) {
  require_full_engine();
  drop_gated_constraints(claim_spec_in(request)["devices"]["constraints"]);
  for (const Field& result : request.root["status"]["allocation"]["devices"]["results"].items())
    drop_if_gated(result, "shareID consumedCapacity bindingConditions bindingFailureConditions");
  for (const Field& demand : demands_of(claim_spec_in(request))) {
    if (!demand) continue;
    drop_if_gated(demand, "tolerations capacity");
    for (const Field& toleration : demand["tolerations"].items()) {
      if (toleration && toleration["operator"].text().empty())
        toleration.json()["operator"] = "Equal";
    }
    if (demand["allocationMode"].text().empty()) demand.json()["allocationMode"] = "ExactCount";
    if (demand["allocationMode"].text() == "ExactCount" && demand["count"].integer() == 0) {
      demand.json()["count"] = 1;
    }
  }
}

void check_admin_access(const AdmissionRequest& request) {
  static const Symbol kAdminLabel{"resource.kubernetes.io/admin-access"};
  const Symbol ns = request.metadata.ns;
  if (request.objects.namespace_labels(ns).find(kAdminLabel) == Symbol("true")) return;
  for (const Field& demand : demands_of(claim_spec_in(request))) {
    if (!demand["adminAccess"].flag()) continue;
    demand["adminAccess"].fail(
        Reason("DeviceClaim.NoAdminAccess").with("namespace", ns).with("label", kAdminLabel));
  }
}

void carry_over_device_claim(const Json& before, const Field& after) {
  if (after["metadata"]["finalizers"] || !before["metadata"].contains("finalizers")) return;
  after["metadata"].json()["finalizers"] = before["metadata"]["finalizers"];
}

}  // namespace schedscope
