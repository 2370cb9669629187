#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

using QuotaMeasure = ResourceQuota::Measure;

constexpr std::string_view kCountedByShortName =
    "services secrets configmaps persistentvolumeclaims replicationcontrollers resourcequotas";
constexpr std::string_view kComputeItems =
    "cpu memory requests.cpu requests.memory limits.cpu limits.memory";
constexpr std::string_view kOtherStandardItems =
    "pods ephemeral-storage requests.ephemeral-storage limits.ephemeral-storage requests.storage "
    "services.nodeports services.loadbalancers";

std::pair<QuotaMeasure, std::string_view> measure_of(std::string_view name) {
  using enum QuotaMeasure;
  if (name == "pods") return {Pods, {}};
  if (name == "requests.storage") return {Storage, {}};
  if (name == "services.nodeports") return {NodePorts, {}};
  if (name == "services.loadbalancers") return {LoadBalancers, {}};
  if (has_word(kCountedByShortName, name)) return {Objects, name};
  if (name.starts_with("count/")) return {Objects, split(name, "/").back()};
  for (const auto& [ending, measure] :
       {std::pair<std::string_view, QuotaMeasure>{".storageclass.storage.k8s.io/requests.storage",
                                                  Storage},
        {".storageclass.storage.k8s.io/persistentvolumeclaims", Claims},
        {".deviceclass.resource.k8s.io/devices", Devices}}) {
    if (name.ends_with(ending)) return {measure, name.substr(0, name.size() - ending.size())};
  }
  const bool is_limit = name.starts_with("limits.");
  const bool has_side = is_limit || name.starts_with("requests.");
  const std::string_view resource = has_side ? name.substr(name.find('.') + 1) : name;
  if (has_word("cpu memory ephemeral-storage", resource))
    return {is_limit ? Limits : Requests, resource};
  const bool is_counted =
      is_huge_pages(Symbol(resource)) || (has_side && is_extended_resource(Symbol(resource)));
  if (is_counted && !is_limit) return {Requests, resource};
  return {Nothing, resource};
}

bool is_standard_item(std::string_view name) { return name.find('/') == std::string_view::npos; }

ResourceQuota::Item decode_quota_item(std::string_view name, const Field& field) {
  check_qualified_name(name, field);
  const auto [measure, subject] = measure_of(name);
  if (measure == QuotaMeasure::Nothing && is_standard_item(name)) {
    const std::string known =
        cat(kComputeItems, ' ', kOtherStandardItems, ' ', kCountedByShortName);
    field.refuse(Reason("Quota.UnknownResource")
                     .with("resource", name)
                     .with("suggestion", did_you_mean(name, split(known, " "))));
  } else if (measure == QuotaMeasure::Nothing) {
    field.warn(Reason("Quota.LimitsNothing").with("resource", subject));
  }
  if (name.find("deviceclass.resource.k") != std::string_view::npos &&
      field.behaviour().device_extended_resources)
    field.warn("Quota.ExtendedDevicesNotModelled");
  const Quantity hard = field.quantity().rounded_to_millis();
  if (hard < Quantity()) field.fail("Resources.Negative");
  const bool is_count = is_standard_item(name) ? measure == QuotaMeasure::Objects ||
                                                     name == "pods" || name.starts_with("services.")
                                               : is_extended_resource(Symbol(name));
  if (is_count && !hard.is_whole())
    field.refuse(Reason("Resources.Fractional").with("resource", name));
  return {Symbol(name), measure, Symbol(subject), hard,
          field.is_text() && field.text().ends_with('i')};
}

bool scope_can_count(Symbol scope, std::string_view item) {
  if (!is_standard_item(item)) return true;
  if (scope == "VolumeAttributesClass")
    return has_word("persistentvolumeclaims requests.storage", item);
  return item == "pods" || (scope != "BestEffort" && has_word(kComputeItems, item));
}

// `earlier` are those of the same list.
Symbol decode_scope(const Field& field, std::span<const Requirement> earlier,
                    const ResourceQuota& quota) {
  field.required().choice({"Terminating", "NotTerminating", "BestEffort", "NotBestEffort",
                           "PriorityClass", "CrossNamespacePodAffinity", "VolumeAttributesClass"});
  const Symbol scope = field.symbol();
  for (const ResourceQuota::Item& item : quota.items) {
    if (scope_can_count(scope, item.name.view())) continue;
    field.refuse(Reason("Quota.ScopeCannotCount").with("scope", scope).with("resource", item.name));
  }
  for (const Requirement& other : earlier) {
    if (cat("Not", scope) == other.key.view() || cat("Not", other.key) == scope.view())
      field.refuse(Reason("Quota.ScopesConflict").with("scope", scope).with("other", other.key));
  }
  return scope;
}

std::vector<Requirement> decode_scope_selector(const Field& selector, const ResourceQuota& quota) {
  std::vector<Requirement> scopes;
  for (const Field& item : selector.only("matchExpressions")["matchExpressions"].items()) {
    const Symbol scope =
        decode_scope(item.only("scopeName operator values")["scopeName"], scopes, quota);
    scopes.push_back(decode_comparison(scope, item));
    if (!scope.view().ends_with("Class") && scopes.back().op != Operator::Exists)
      item["operator"].refuse(Reason("Quota.ScopeNeedsExists").with("scope", scope));
  }
  return scopes;
}

}  // namespace

void decode(const Field& root, ResourceQuota& quota) {
  const Field spec = root.only(kUsualFields)["spec"].only("hard scopes scopeSelector");
  const Field used = root["status"].only("hard used")["used"];
  for (const auto& [name, field] : spec["hard"].entries()) {
    quota.items.push_back(decode_quota_item(name, field));
    quota.items.back().stated = used[name].quantity();
  }
  for (const Field& scope : spec["scopes"].items())
    quota.scopes.push_back({decode_scope(scope, quota.scopes, quota), Operator::Exists});
  std::ranges::copy(decode_scope_selector(spec["scopeSelector"], quota),
                    std::back_inserter(quota.scopes));
}

}  // namespace schedscope
