#include "base/parts.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/pod_template.h"
#include "manifest/resource_lists.h"
#include "manifest/selectors.h"
#include "manifest/tolerations.h"

namespace schedscope {
namespace {

void fill_missing(ResourceList& list, const ResourceList& fallback) {
  for (const auto& [name, amount] : fallback) {
    if (!list.find(name)) list.set(name, amount);
  }
}

void check_consistency(const LimitRange::Limit& limit, const Field& item) {
  const std::array ascending{&limit.min, &limit.default_requests, &limit.default_limits,
                             &limit.max};
  for (std::size_t low = 0; low < ascending.size(); ++low) {
    for (std::size_t high = low + 1; high < ascending.size(); ++high) {
      for (const auto& [name, amount] : *ascending.at(high)) {
        if (ascending.at(low)->find(name) <= amount) continue;
        item.refuse(Reason("LimitRange.OutOfOrder").with("resource", name));
      }
    }
  }
  for (const auto& [name, amount] : limit.default_limits) {
    if ((is_extended_resource(name) || is_huge_pages(name)) &&
        limit.default_requests.find(name).value_or(amount) != amount)
      item.refuse(Reason("LimitRange.Overcommitted").with("resource", name));
  }
  const auto size_of = [](Quantity amount) { return static_cast<double>(amount.millis()); };
  for (const auto& [name, ratio] : limit.max_ratio) {
    const auto least = limit.min.find(name);
    const auto most = limit.max.find(name);
    if (ratio.millis() < 1000 ||
        (least && most && size_of(ratio) * size_of(*least) > 1000 * size_of(*most)))
      item["maxLimitRequestRatio"].refuse(
          Reason("LimitRange.RatioOutOfRange").with("resource", name));
  }
}

}  // namespace

void decode(const Field& root, Namespace& ns) {
  root.only(kUsualFields);
  check_dns_label(ns.name(), root["metadata"]["name"]);
  if (root.document().from_cluster) return;
  const Field labels = root["metadata"]["labels"];
  for (const char* mode : {"enforce", "warn", "audit"}) {
    const std::string key = cat("pod-security.kubernetes.io/", mode);
    labels[key].choice({"privileged", "baseline", "restricted"});
    const std::string version_key = cat(key, "-version");
    const std::string_view version = labels[version_key].text();
    const bool is_numbered = version.starts_with("v1.") && parse_integer(version.substr(3));
    if (labels[version_key] && version != "latest" && !is_numbered)
      labels[version_key].fail("Namespace.NotAPolicyVersion");
  }
}

void decode(const Field& root, PriorityClass& priority_class) {
  root.only("apiVersion kind metadata value globalDefault description preemptionPolicy");
  priority_class.value = root["value"].int32();
  priority_class.is_global_default = root["globalDefault"].flag();
  priority_class.may_preempt =
      root["preemptionPolicy"].choice({"PreemptLowerPriority", "Never"}) == 0;
  if (priority_class.name().starts_with("system-")) {
    if (system_priority(priority_class.name()) == priority_class.value) return;
    root["metadata"]["name"].refuse("PriorityClass.ReservedName");
  } else if (priority_class.value > kHighestUserPriority) {
    root["value"].refuse("PriorityClass.ReservedValue");
  }
}

void decode(const Field& root, RuntimeClass& runtime_class) {
  require_full_engine();
  root.only("apiVersion kind metadata handler overhead scheduling");
  check_dns_label(root["handler"].required().text(), root["handler"]);
  runtime_class.overhead = decode_overhead(root["overhead"].only("podFixed")["podFixed"]);
  const Field scheduling = root["scheduling"].only("nodeSelector tolerations");
  decode_labels(scheduling["nodeSelector"]);
  decode_tolerations(scheduling["tolerations"]);
}

void decode(const Field& root, LimitRange& range) {
  require_full_engine();
  for (const Field& item : root.only(kUsualFields)["spec"].only("limits")["limits"].items()) {
    item.only("type min max default defaultRequest maxLimitRequestRatio");
    // A type with a domain is some other admission plugin's, as on OpenShift.
    const Field type = item["type"].required();
    if (type.text().find('/') == std::string_view::npos)
      type.choice({"Container", "Pod", "PersistentVolumeClaim"});
    const auto amounts =
        has_word("Container Pod", type.text()) ? decode_container_list : decode_resource_list;
    LimitRange::Limit limit{decode_key(type),
                            amounts(item["min"]),
                            amounts(item["max"]),
                            amounts(item["default"]),
                            amounts(item["defaultRequest"]),
                            decode_resource_list(item["maxLimitRequestRatio"])};
    if (limit.type == "Container") {
      fill_missing(limit.default_limits, limit.max);
      fill_missing(limit.default_requests, limit.default_limits);
      fill_missing(limit.default_requests, limit.min);
    }
    check_consistency(limit, item);
    range.limits.push_back(std::move(limit));
  }
}

void decode(const Field& root, PodDisruptionBudget& budget) {
  const Field spec = root.only(kUsualFields)["spec"].only(
      "selector minAvailable maxUnavailable unhealthyPodEvictionPolicy");
  if (spec["minAvailable"] && spec["maxUnavailable"]) {
    spec.refuse("DisruptionBudget.BothLimits");
  }
  budget.selector = decode_selector(spec["selector"]);
  const auto share_in = [](const Field& field) -> std::optional<Share> {
    if (!field) return std::nullopt;
    const Share share = decode_share(field);
    if (share.is_percentage && share.amount > 100) field.refuse("DisruptionBudget.Over100Percent");
    return share;
  };
  budget.min_available = share_in(spec["minAvailable"]);
  budget.max_unavailable = share_in(spec["maxUnavailable"]);
  budget.always_evicts_unhealthy =
      spec["unhealthyPodEvictionPolicy"].choice({"IfHealthyBudget", "AlwaysAllow"}) == 1;
  budget.health = {root["status"]["currentHealthy"].int32(),
                   root["status"]["desiredHealthy"].int32(),
                   root["status"]["expectedPods"].int32()};
  budget.disruptions_allowed = root["status"]["disruptionsAllowed"].int32(0, 0);
  for (const auto& [pod, time] : root["status"]["disruptedPods"].entries()) {
    budget.disrupted_pods.emplace_back(pod);
  }
}

void decode(const Field& root, CustomResourceDefinition& definition) {
  require_full_engine();
  const Field spec = root["spec"];
  definition.group = spec["group"].symbol();
  definition.defined_kind = spec["names"]["kind"].symbol();
  definition.plural = spec["names"]["plural"].symbol();
  const std::string name = cat(definition.plural, '.', definition.group);
  if (spec && definition.name() != name)
    root["metadata"]["name"].refuse(
        Reason("CustomResourceDefinition.OtherName").with("name", name));
}

}  // namespace schedscope
