// What a cluster offers: slices of devices, and the classes that sort them.

#include <nlohmann/json.hpp>

#include "cel/value.h"
#include "cel/version.h"
#include "manifest/device_fields.h"
#include "manifest/devices.h"
#include "manifest/names.h"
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

Device decode_device(const Field& item, Symbol driver, bool is_nested) {
  constexpr std::string_view kAlphaFields =
      "consumesCounters nodeName nodeSelector allNodes taints bindsToNode bindingConditions "
      "bindingFailureConditions allowMultipleAllocations";
  const Field details = is_nested ? item.only("name basic")["basic"] : item;
  warn_of_alpha_fields(details.only(cat("name attributes capacity ", kAlphaFields)), kAlphaFields);
  Device device{item["name"].required().symbol()};
  check_dns_label(device.name.view(), item["name"]);
  for (const auto& [key, value] : details["attributes"].entries()) {
    const auto [domain, name] = decode_property_name(key, value, driver);
    decode_attribute_value(value, device.attributes.emplace_back(DeviceProperty{domain, name}));
  }
  for (const auto& [key, value] : details["capacity"].entries()) {
    const auto [domain, name] = decode_property_name(key, value, driver);
    warn_of_alpha_fields(value.only("value requestPolicy"), "requestPolicy");
    const Field amount = value["value"];
    amount.quantity();
    std::string text = amount.is_text() ? cat(amount.text()) : amount ? amount.json().dump() : "0";
    std::erase(text, ' ');
    device.capacity.push_back({domain, name, cel::Kind::Quantity, Symbol(text)});
  }
  if (device.attributes.size() + device.capacity.size() > 32) {
    item.refuse("Device.TooManyProperties");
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
  slice.node_name = spec["nodeName"].symbol();
  if (spec["nodeName"]) check_dns_subdomain(slice.node_name.view(), spec["nodeName"]);
  slice.all_nodes = spec["allNodes"].flag();
  if (spec["allNodes"] && !slice.all_nodes) spec["allNodes"].refuse("Field.OnlyTrue");
  if (const Field selector = spec["nodeSelector"]) {
    slice.node_selector = decode_node_selector(selector);
    if (slice.node_selector->terms.size() != 1) {
      selector["nodeSelectorTerms"].refuse("ResourceSlice.NeedsOneTerm");
    }
  }
  const std::array ways{!slice.node_name.empty(), slice.node_selector.has_value(), slice.all_nodes};
  if (std::ranges::count(ways, true) != 1) {
    spec.refuse(exactly_one_of("nodeName nodeSelector allNodes"));
  }
}

}  // namespace

void decode(const Field& root, ResourceSlice& slice) {
  check_device_object(root, "apiVersion kind metadata spec");
  const Field spec = root["spec"].only(
      "driver pool nodeName nodeSelector allNodes devices perDeviceNodeSelection sharedCounters");
  warn_of_alpha_fields(spec, "perDeviceNodeSelection sharedCounters");
  slice.driver = spec["driver"].required().symbol();
  check_driver_name(slice.driver.view(), spec["driver"]);
  decode_slice_pool(spec["pool"], slice);
  decode_slice_reach(spec, slice);
  for (const Field& item : at_most(128, spec["devices"])) {
    Device device = decode_device(item, slice.driver, slice.api_version.view().ends_with("beta1"));
    if (std::ranges::count(slice.devices, device.name, &Device::name) > 0) {
      item["name"].refuse("Device.RepeatedName");
    }
    slice.devices.push_back(std::move(device));
  }
}

void decode(const Field& root, DeviceClass& device_class) {
  check_device_object(root, "apiVersion kind metadata spec");
  const Field spec = root["spec"].only("selectors config extendedResourceName");
  warn_of_alpha_fields(spec, "extendedResourceName");
  device_class.selectors = decode_device_selectors(spec["selectors"]);
}

}  // namespace schedscope
