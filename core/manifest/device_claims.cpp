// What pods ask for: claims, their templates, and a pod's references to them.

#include <nlohmann/json.hpp>

#include "manifest/device_fields.h"
#include "manifest/devices.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

constexpr std::string_view kDemandFields =
    "deviceClassName selectors allocationMode count tolerations capacity";

// In v1beta1 a request holds the fields of `exactly` itself.
bool has_flat_requests(const Field& place) {
  return place.document().root.value("apiVersion", "") == "resource.k8s.io/v1beta1";
}

// The name of an item, which must differ from those of the items before it.
template <class Item>
Symbol decode_distinct_name(const Field& item, const std::vector<Item>& earlier,
                            Symbol Item::* member) {
  const Field name = item["name"].required();
  check_dns_label(name.text(), name);
  if (std::ranges::count(earlier, name.symbol(), member) > 0) {
    name.refuse("DeviceClaim.RepeatedName");
  }
  return name.symbol();
}

// Unlike a pod's, one with no key may still name a value.
std::vector<Toleration> decode_device_tolerations(const Field& list) {
  std::vector<Toleration> tolerations;
  for (const Field& item : list.items()) {
    item.only("key operator value effect tolerationSeconds");
    Toleration toleration;
    if (!item["key"].text().empty()) toleration.key = decode_key(item["key"]);
    if (item["operator"].choice({"Equal", "Exists"}) == 0) {
      check_label_value(item["value"].text(), item["value"]);
      toleration.value = item["value"].symbol();
    } else if (!item["value"].text().empty()) {
      item["value"].refuse("Toleration.ExistsWithValue");
    }
    if (const Field seconds = item["tolerationSeconds"]) toleration.seconds = seconds.integer();
    if (!item["effect"].text().empty()) {
      toleration.effect = decode_device_effect(item["effect"]);
      if (!toleration.effect) continue;
    }
    tolerations.push_back(toleration);
  }
  return tolerations;
}

DeviceDemand decode_demand(const Field& field, Symbol name, Symbol own_name) {
  DeviceDemand demand{name, own_name, field["deviceClassName"].required().symbol(),
                      decode_device_selectors(field["selectors"])};
  check_dns_subdomain(demand.class_name.view(), field["deviceClassName"]);
  demand.admin_access = field["adminAccess"].flag();
  demand.tolerations = decode_device_tolerations(field["tolerations"]);
  demand.capacity = decode_device_amounts(field["capacity"].only("requests")["requests"]);
  const std::int64_t count = field["count"].integer();
  if (field["allocationMode"].choice({"ExactCount", "All"}) == 1) {
    if (count != 0) field["count"].refuse("DeviceClaim.CountWithAll");
  } else {
    if (count < 0) field["count"].refuse("Field.NotPositive");
    demand.count = std::max<std::int64_t>(count, 1);
  }
  return demand;
}

DeviceRequest decode_device_request(const Field& item, Symbol name) {
  const bool is_flat = has_flat_requests(item);
  const std::string exact_fields = cat(kDemandFields, " adminAccess");
  if (!is_flat && item["deviceClassName"]) {
    item["deviceClassName"].fail("DeviceClaim.BelongsUnderExactly");
  }
  item.only(cat("name firstAvailable ", is_flat ? exact_fields : "exactly"));
  const std::vector<Field> entries = at_most(8, item["firstAvailable"]);
  if (!entries.empty() && item.behaviour().dynamic_resources &&
      !item.behaviour().device_alternatives)
    item["firstAvailable"].refuse("DeviceClaim.AlternativesOff");
  const bool is_exact = is_flat ? !item["deviceClassName"].text().empty() : bool{item["exactly"]};
  if (is_exact != entries.empty()) item.fail(exactly_one_of("exactly firstAvailable"));

  DeviceRequest request{name};
  if (is_exact) {
    const Field exactly = is_flat ? item : item["exactly"].only(exact_fields);
    request.alternatives.push_back(decode_demand(exactly, name, name));
  }
  for (const Field& entry : entries) {
    entry.only(cat("name ", kDemandFields));
    const Symbol own_name =
        decode_distinct_name(entry, request.alternatives, &DeviceDemand::own_name);
    request.alternatives.push_back(
        decode_demand(entry, Symbol(cat(name, '/', own_name)), own_name));
  }
  return request;
}

Symbol decode_request_reference(const Field& field, const ResourceClaim& claim) {
  const Symbol name = field.required().symbol();
  const auto has_it = [&](const DeviceRequest& request) {
    return request.name == name ||
           std::ranges::count(request.alternatives, name, &DeviceDemand::name) > 0;
  };
  if (std::ranges::none_of(claim.requests, has_it)) {
    field.refuse(Reason("DeviceClaim.NoSuchRequest").with("name", name));
  }
  return name;
}

void decode_device_claim_spec(const Field& spec, ResourceClaim& claim) {
  const Field devices = spec.only("devices")["devices"].only("requests constraints config");
  for (const Field& item : at_most(32, devices["requests"])) {
    const Symbol name = decode_distinct_name(item, claim.requests, &DeviceRequest::name);
    claim.requests.push_back(decode_device_request(item, name));
  }
  if (!spec.document().from_cluster) {
    for (const Field& item : devices["config"].items()) {
      for (const Field& name : item["requests"].items()) decode_request_reference(name, claim);
    }
  }
  for (const Field& item : at_most(32, devices["constraints"])) {
    item.only("requests matchAttribute distinctAttribute");
    const bool is_distinct = item["distinctAttribute"] && !item["matchAttribute"];
    const Field match = item[is_distinct ? "distinctAttribute" : "matchAttribute"].required();
    const auto [domain, attribute] = decode_property_name(match.text(), match, Symbol());
    if (domain.empty())
      match.refuse(Reason("DeviceClaim.AttributeWithoutDomain").with("attribute", attribute));
    DeviceConstraint& constraint =
        claim.constraints.emplace_back(DeviceConstraint{{}, domain, attribute, is_distinct});
    for (const Field& name : item["requests"].items()) {
      constraint.requests.push_back(decode_request_reference(name, claim));
    }
  }
}

DeviceId decode_device_id(const Field& item) {
  const auto part = [&](std::string_view key) { return item[key].required().symbol(); };
  return {part("driver"), part("pool"), part("device")};
}

DeviceReport decode_device_report(const Field& item, const std::optional<Allocation>& allocation) {
  item.only("driver pool device shareID conditions data networkData");
  DeviceReport report{decode_device_id(item), decode_conditions(item["conditions"])};
  if (item.document().from_cluster) return report;
  const auto is_it = [&](const Allocation::Result& result) {
    return result.device == report.device && result.share_id == item["shareID"].text();
  };
  if (!allocation || std::ranges::none_of(allocation->results, is_it))
    item.fail(Reason("DeviceClaim.ReportOnOtherDevice").with("device", join(report.device, "/")));
  for (const Field& condition : at_most(8, item["conditions"])) {
    condition.only("type status reason message lastTransitionTime observedGeneration");
    decode_key(condition["type"]);
    condition["status"].required().choice({"True", "False", "Unknown"});
    condition["reason"].required();
    condition["lastTransitionTime"].required().timestamp();
  }
  return report;
}

Allocation decode_allocation(const Field& field, const ResourceClaim& claim) {
  Allocation allocation;
  field.only("devices nodeSelector allocationTimestamp");
  for (const Field& item :
       at_most(kMostDevicesPerClaim, field["devices"].only("results config")["results"])) {
    item.only(
        "request driver pool device adminAccess tolerations bindingConditions "
        "bindingFailureConditions shareID consumedCapacity");
    allocation.results.push_back({decode_request_reference(item["request"], claim),
                                  decode_device_id(item), item["adminAccess"].flag(),
                                  decode_device_tolerations(item["tolerations"]),
                                  decode_binding_conditions(item), cat(item["shareID"].text()),
                                  decode_device_amounts(item["consumedCapacity"])});
  }
  allocation.timestamp = field["allocationTimestamp"].timestamp();
  if (field["nodeSelector"]) allocation.nodes = decode_node_selector(field["nodeSelector"]);
  return allocation;
}

void decode_device_claim_status(const Field& field, ResourceClaim& claim) {
  ResourceClaim::Status& status = claim.status;
  field.only("allocation reservedFor devices");
  if (field["allocation"]) status.allocation = decode_allocation(field["allocation"], claim);
  for (const Field& item : at_most(256, field["reservedFor"])) {
    item.only("apiGroup resource name uid");
    status.reserved_for.push_back({item["apiGroup"].symbol(), item["resource"].required().symbol(),
                                   cat(item["name"].required().text()),
                                   cat(item["uid"].required().text())});
  }
  if (!status.allocation && !status.reserved_for.empty()) {
    field["reservedFor"].refuse("DeviceClaim.ReservedWithoutAllocation");
  }
  for (const Field& item : field["devices"].items())
    status.reports.push_back(decode_device_report(item, status.allocation));
  if (!status.reports.empty()) status.reports_json = field["devices"].json().dump();
}

void check_container_claims(const Field& containers, const std::vector<PodResourceClaim>& claims) {
  for (const Field& container : containers.items()) {
    for (const Field& use : container["resources"]["claims"].items()) {
      const Field name = use.only("name request")["name"].required();
      if (std::ranges::count(claims, name.symbol(), &PodResourceClaim::name) > 0) continue;
      name.refuse(Reason("DeviceClaim.NotInPod").with("name", name.text()));
    }
  }
}

}  // namespace

void decode(const Field& root, ResourceClaim& claim) {
  check_device_object(root, kUsualFields);
  claim.finalizers = root["metadata"]["finalizers"].symbols();
  decode_device_claim_spec(root["spec"], claim);
  decode_device_claim_status(root["status"], claim);
}

void decode(const Field& root, ResourceClaimTemplate& /*claim_template*/) {
  check_device_object(root, "apiVersion kind metadata spec");
  const Field spec = root["spec"].only("metadata spec");
  ResourceClaim example;
  decode_metadata(spec["metadata"].only("labels annotations creationTimestamp"), example);
  decode_device_claim_spec(spec["spec"], example);
}

std::vector<PodResourceClaim> decode_pod_claims(const Field& spec) {
  const Field list = spec["resourceClaims"];
  std::vector<PodResourceClaim> claims;
  if (!spec.behaviour().dynamic_resources) {
    if (list.items().empty()) return claims;
    list.warn("DeviceClaim.DroppedByRelease");
    return claims;
  }
  for (const Field& item : list.items()) {
    item.only("name resourceClaimName resourceClaimTemplateName");
    PodResourceClaim claim{decode_distinct_name(item, claims, &PodResourceClaim::name),
                           cat(item["resourceClaimName"].text()),
                           cat(item["resourceClaimTemplateName"].text())};
    if (claim.claim_name.empty() == claim.template_name.empty()) {
      item.fail(exactly_one_of("resourceClaimName resourceClaimTemplateName"));
    }
    const Field source =
        item[claim.claim_name.empty() ? "resourceClaimTemplateName" : "resourceClaimName"];
    check_dns_subdomain(source.text(), source);
    claims.push_back(std::move(claim));
  }
  check_container_claims(spec["initContainers"], claims);
  check_container_claims(spec["containers"], claims);
  return claims;
}

std::vector<Field> demands_of(const Field& claim_spec) {
  std::vector<Field> demands;
  for (const Field& request : claim_spec["devices"]["requests"].items()) {
    if (request["exactly"]) demands.push_back(request["exactly"]);
    if (request["deviceClassName"]) demands.push_back(request);
    for (const Field& entry : request["firstAvailable"].items()) demands.push_back(entry);
  }
  return demands;
}

}  // namespace schedscope
