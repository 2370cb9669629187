// What a cluster offers: slices of devices, and the classes that sort them.

#include <nlohmann/json.hpp>

#include "cel/value.h"
#include "cel/version.h"
#include "manifest/device_capacity.h"
#include "manifest/device_fields.h"
#include "manifest/devices.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

void decode_attribute_value(const Field& value, DeviceProperty& attribute) {
  value.only("int bool string version");
  const auto given = [&](std::string_view key) { return value[key] ? 1 : 0; };
  if (given("int") + given("bool") + given("string") + given("version") != 1) {
    value.refuse(exactly_one_of("int bool string version"));
  }
  if (value["int"] || value["bool"]) {
    attribute.kind = value["int"] ? cel::Kind::Int : cel::Kind::Bool;
    attribute.text = Symbol(cat(value["bool"].flag() ? 1 : value["int"].integer()));
    return;
  }
  const Field text = value[value["version"] ? "version" : "string"];
  attribute.text = text.symbol();
  if (text.text().size() > 64) text.refuse("Device.ValueTooLong");
  attribute.kind = value["version"] ? cel::Kind::Version : cel::Kind::String;
  if (value["version"] && !cel::version_fault(text.text()).empty()) {
    text.fail(Reason("Device.NotAVersion").with("text", text.text()));
  }
}

void decode_capacities(const Field& map, Symbol driver, Device& device) {
  for (const auto& [key, value] : map.entries()) {
    const auto [domain, name] = decode_property_name(key, value, driver);
    const Field amount = value.only("value requestPolicy")["value"];
    const Field policy = value["requestPolicy"];
    if (policy && !device.is_shareable) policy.refuse("RequestPolicy.NotShareable");
    device.amounts.push_back(
        {Symbol(key), amount.quantity(), decode_request_policy(policy, amount.quantity())});
    std::string text = amount.is_text() ? cat(amount.text()) : amount ? amount.json().dump() : "0";
    std::erase(text, ' ');
    device.capacity.push_back({domain, name, cel::Kind::Quantity, Symbol(text)});
  }
}

// `name_key` is the field that names a set.
std::vector<CounterSet> decode_counter_sets(const Field& list, std::size_t most,
                                            std::string_view name_key) {
  std::vector<CounterSet> sets;
  for (const Field& item : at_most(most, list)) {
    const Field name = item.only(cat(name_key, " counters"))[name_key].required();
    check_dns_label(name.text(), name);
    if (std::ranges::count(sets, name.symbol(), &CounterSet::name) > 0)
      name.refuse("DeviceClaim.RepeatedName");
    CounterSet& set = sets.emplace_back(CounterSet{name.symbol()});
    const auto counters = item["counters"].entries();
    if (counters.empty() || counters.size() > 32) item["counters"].refuse("Device.CounterCount");
    for (const auto& [key, counter] : counters) {
      check_dns_label(key, counter);
      set.counters.set(Symbol(key), counter.only("value")["value"].quantity());
    }
  }
  return sets;
}

std::optional<DeviceTaint> decode_device_taint(const Field& field) {
  field.only("key value effect timeAdded");
  const Symbol key = decode_key(field["key"]);
  check_label_value(field["value"].text(), field["value"]);
  const auto effect = decode_device_effect(field["effect"]);
  if (!effect) return std::nullopt;
  return DeviceTaint{{key, field["value"].symbol(), *effect}, field["timeAdded"].timestamp()};
}

bool decode_only_true(const Field& field) {
  if (field && !field.flag()) field.refuse("Field.OnlyTrue");
  return field.flag();
}

// Of a slice, or of a device.
DeviceReach decode_reach(const Field& owner) {
  DeviceReach reach{owner["nodeName"].symbol()};
  if (owner["nodeName"]) check_dns_subdomain(reach.node_name.view(), owner["nodeName"]);
  reach.all_nodes = decode_only_true(owner["allNodes"]);
  if (const Field selector = owner["nodeSelector"]) {
    reach.node_selector = decode_node_selector(selector);
    if (reach.node_selector->terms.size() != 1) {
      selector["nodeSelectorTerms"].refuse("ResourceSlice.NeedsOneTerm");
    }
  }
  return reach;
}

std::ptrdiff_t count_ways(const DeviceReach& reach) {
  return std::ranges::count(
      std::array{!reach.node_name.empty(), reach.node_selector.has_value(), reach.all_nodes}, true);
}

Device decode_device(const Field& item, const ResourceSlice& slice) {
  const bool is_nested = slice.api_version.view().ends_with("beta1");
  const Field details = is_nested ? item.only("name basic")["basic"] : item;
  details.only(
      "name attributes capacity consumesCounters nodeName nodeSelector allNodes taints bindsToNode "
      "bindingConditions bindingFailureConditions allowMultipleAllocations "
      "nodeAllocatableResourceMappings");
  if (const Field mappings = details["nodeAllocatableResourceMappings"])
    mappings.warn("Field.BehindFeatureGate", Remark::Kind::NotUnderstood);
  Device device{item["name"].required().symbol()};
  check_dns_label(device.name.view(), item["name"]);
  for (const auto& [key, value] : details["attributes"].entries()) {
    const auto [domain, name] = decode_property_name(key, value, slice.driver);
    decode_attribute_value(value, device.attributes.emplace_back(DeviceProperty{domain, name}));
  }
  device.is_shareable = details["allowMultipleAllocations"].flag();
  decode_capacities(details["capacity"], slice.driver, device);
  if (device.attributes.size() + device.capacity.size() > 32) {
    item.refuse("Device.TooManyProperties");
  }
  device.consumes = decode_counter_sets(details["consumesCounters"], 2, "counterSet");
  for (const Field& each : at_most(16, details["taints"])) {
    if (const auto taint = decode_device_taint(each)) device.taints.push_back(*taint);
  }
  device.binding = decode_binding_conditions(details);
  device.binds_to_node = details["bindsToNode"].flag();
  device.reach = decode_reach(details);
  if (count_ways(device.reach) != (slice.reach_is_per_device ? 1 : 0)) {
    item.refuse(slice.reach_is_per_device ? exactly_one_of("nodeName nodeSelector allNodes")
                                          : Reason("Device.ReachIsPerSlice"));
  }
  return device;
}

void decode_slice_pool(const Field& pool, ResourceSlice& slice) {
  pool.required().only("name generation resourceSliceCount");
  slice.pool = pool["name"].required().symbol();
  for (const std::string_view part : split(slice.pool.view(), "/")) {
    check_dns_subdomain(part, pool["name"]);
  }
  slice.generation = pool["generation"].integer();
  if (slice.generation < 0) pool["generation"].refuse("Field.Negative");
  slice.slices_in_pool = pool["resourceSliceCount"].integer();
  if (slice.slices_in_pool < 1) {
    pool["resourceSliceCount"].refuse("ResourceSlice.NoSliceCount");
  }
}

void decode_slice_reach(const Field& spec, ResourceSlice& slice) {
  slice.reach = decode_reach(spec);
  slice.reach_is_per_device = decode_only_true(spec["perDeviceNodeSelection"]);
  if (count_ways(slice.reach) == (slice.reach_is_per_device ? 0 : 1)) return;
  spec.refuse(exactly_one_of(spec.behaviour().partitionable_devices
                                 ? "nodeName nodeSelector allNodes perDeviceNodeSelection"
                                 : "nodeName nodeSelector allNodes"));
}

void check_slice_contents(const Field& spec, const ResourceSlice& slice) {
  const auto is_elaborate = [](const Device& device) {
    return !device.taints.empty() || !device.consumes.empty();
  };
  if (!spec.behaviour().counters_span_the_pool) return;
  if (std::ranges::any_of(slice.devices, is_elaborate)) at_most(64, spec["devices"]);
  if (!slice.shared_counters.empty() && !slice.devices.empty())
    spec["sharedCounters"].refuse("ResourceSlice.CountersBesideDevices");
}

}  // namespace

void decode(const Field& root, ResourceSlice& slice) {
  check_device_object(root, "apiVersion kind metadata spec");
  const Field spec = root["spec"].only(
      "driver pool nodeName nodeSelector allNodes devices perDeviceNodeSelection sharedCounters");
  slice.driver = spec["driver"].required().symbol();
  check_driver_name(slice.driver.view(), spec["driver"]);
  decode_slice_pool(spec["pool"], slice);
  decode_slice_reach(spec, slice);
  for (const Field& item : at_most(128, spec["devices"])) {
    Device device = decode_device(item, slice);
    if (std::ranges::count(slice.devices, device.name, &Device::name) > 0) {
      item["name"].refuse("Device.RepeatedName");
    }
    slice.devices.push_back(std::move(device));
  }
  slice.shared_counters = decode_counter_sets(spec["sharedCounters"], 8, "name");
  check_slice_contents(spec, slice);
}

void decode(const Field& root, DeviceTaintRule& rule) {
  if (!root.behaviour().device_taint_rules) root.warn("DeviceTaintRule.TurnedOff");
  const Field spec = root.only(kUsualFields)["spec"].only("deviceSelector taint");
  rule.taint = decode_device_taint(spec["taint"].required());
  const Field selector = spec["deviceSelector"].only(
      root.behaviour().taint_rules_have_selectors ? "driver pool device deviceClassName selectors"
                                                  : "driver pool device");
  if (!selector) return;
  rule.selector = {selector["driver"].symbol(), selector["pool"].symbol(),
                   selector["device"].symbol()};
  if (const Field driver = selector["driver"]) check_driver_name(driver.text(), driver);
  if (const Field device = selector["device"]) check_dns_label(device.text(), device);
  if (!root.behaviour().taint_rules_have_selectors) return;
  rule.class_name = selector["deviceClassName"].symbol();
  rule.expressions = decode_device_selectors(selector["selectors"]);
}

void decode(const Field& root, DeviceClass& device_class) {
  check_device_object(root, "apiVersion kind metadata spec");
  const Field spec = root["spec"].only("selectors config extendedResourceName");
  if (const Field name = spec["extendedResourceName"]) {
    device_class.extended_resource = decode_key(name);
    if (!is_extended_resource(name.symbol())) name.refuse("DeviceClass.NotAnExtendedResource");
  }
  device_class.selectors = decode_device_selectors(spec["selectors"]);
}

}  // namespace schedscope
