#include "release/plugin_args.h"

#include "manifest/names.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

const std::initializer_list<std::string_view> kScoringStrategies{"LeastAllocated", "MostAllocated",
                                                                 "RequestedToCapacityRatio"};

std::vector<ResourceWeight> decode_resource_weights(const Field& list, std::int32_t heaviest) {
  std::vector<ResourceWeight> resources;
  for (const Field& item : list.items()) {
    item.only("name weight");
    resources.push_back({item["name"].symbol(), std::max(1, item["weight"].int32(1, 0, heaviest))});
  }
  return resources.empty() ? ScoringStrategy().resources : resources;
}

std::vector<ScoringStrategy::ShapePoint> decode_shape(const Field& list) {
  std::vector<ScoringStrategy::ShapePoint> shape;
  for (const Field& item : list.items()) {
    item.only("utilization score");
    const ScoringStrategy::ShapePoint point{item["utilization"].int32(0, 0, 100),
                                            item["score"].int32(0, 0, 10)};
    if (!shape.empty() && point.utilization <= shape.back().utilization) {
      item["utilization"].fail("PluginArgs.ShapeNotSorted");
    }
    shape.push_back(point);
  }
  if (shape.empty()) list.fail("PluginArgs.ShapeEmpty");
  return shape;
}

bool decode_honors(const Field& policy, bool by_default) {
  if (!policy || !policy.behaviour().node_inclusion_policies) return by_default;
  if (policy.text() != "Honor" && policy.text() != "Ignore") {
    policy.warn("PluginArgs.PolicyTakenAsIgnore");
  }
  return policy.text() == "Honor";
}

// The scheduler checks less here than the API server does in a pod's own constraint.
SpreadConstraint decode_default_constraint(const Field& item) {
  item.only(
      "maxSkew topologyKey whenUnsatisfiable labelSelector matchLabelKeys minDomains "
      "nodeAffinityPolicy nodeTaintsPolicy");
  if (const Field selector = item["labelSelector"]) {
    selector.fail("PluginArgs.DefaultConstraintHasSelector");
  }
  if (const Field keys = item["matchLabelKeys"]; !keys.symbols().empty()) {
    keys.warn("PluginArgs.MatchLabelKeysIgnored");
  }
  return {.topology_key = decode_key(item["topologyKey"]),
          .max_skew = item["maxSkew"].required().int32(0, 1),
          .is_hard =
              item["whenUnsatisfiable"].required().choice({"DoNotSchedule", "ScheduleAnyway"}) == 0,
          .min_domains = item["minDomains"].int32(1),
          .honors_node_affinity = decode_honors(item["nodeAffinityPolicy"], true),
          .honors_taints = decode_honors(item["nodeTaintsPolicy"], false)};
}

}  // namespace

std::string_view name_of(ScoringStrategy::Type type) {
  return kScoringStrategies.begin()[static_cast<std::size_t>(type)];
}

NodeResourcesFitArgs decode_fit_args(const Field& args) {
  args.only("apiVersion kind scoringStrategy ignoredResources ignoredResourceGroups");
  NodeResourcesFitArgs decoded;
  for (const Field& name : args["ignoredResources"].items()) {
    decoded.ignored_resources.push_back(decode_key(name));
  }
  for (const Field& group : args["ignoredResourceGroups"].items()) {
    if (group.text().find('/') != std::string_view::npos) {
      group.fail("PluginArgs.SlashInResourceGroup");
    }
    decoded.ignored_groups.push_back(decode_key(group));
  }
  const Field strategy = args["scoringStrategy"].only("type resources requestedToCapacityRatio");
  if (!strategy) return decoded;
  decoded.strategy.type =
      static_cast<ScoringStrategy::Type>(strategy["type"].required().choice(kScoringStrategies));
  decoded.strategy.resources = decode_resource_weights(strategy["resources"], 100);
  const Field ratio = strategy["requestedToCapacityRatio"].only("shape");
  const bool needs_ratio = decoded.strategy.type == ScoringStrategy::Type::RequestedToCapacityRatio;
  if (args.behaviour().ratio_only_with_its_strategy) {
    if (needs_ratio && !ratio) ratio.fail("PluginArgs.RatioMissing");
    if (!needs_ratio && ratio) ratio.fail("PluginArgs.RatioWithOtherStrategy");
  }
  if (ratio || needs_ratio) decoded.strategy.shape = decode_shape(ratio["shape"]);
  return decoded;
}

std::vector<ResourceWeight> decode_balance_args(const Field& args) {
  const Field list = args.only("apiVersion kind resources")["resources"];
  std::vector<ResourceWeight> resources = decode_resource_weights(list, 1);
  for (const ResourceWeight& resource : resources) {
    if (std::ranges::count(resources, resource.name, &ResourceWeight::name) > 1) {
      list.fail(Reason("PluginArgs.RepeatedResource").with("resource", resource.name));
    }
  }
  return resources;
}

NodeAffinityRules decode_node_affinity_args(const Field& args) {
  const Field added = args.only("apiVersion kind addedAffinity")["addedAffinity"];
  NodeAffinityRules rules = decode_added_node_affinity(added);
  const bool unparsable =
      (rules.required &&
       std::ranges::any_of(rules.required->terms, &NodeSelectorTerm::unparsable)) ||
      std::ranges::any_of(rules.preferred, [](const auto& each) { return each.term.unparsable; });
  if (unparsable) added.fail("PluginArgs.AddedAffinityUnparsable");
  return rules;
}

VolumeBindingArgs decode_volume_binding_args(const Field& args) {
  args.only("apiVersion kind bindTimeoutSeconds shape");
  VolumeBindingArgs decoded;
  if (const Field shape = args["shape"]) {
    if (!args.behaviour().storage_capacity_scoring) shape.fail("PluginArgs.CapacityScoringOff");
    if (!shape.items().empty()) decoded.shape = decode_shape(shape);
  }
  if (const Field timeout = args["bindTimeoutSeconds"]) {
    if (timeout.integer() < 0) timeout.fail("PluginArgs.NegativeBindTimeout");
    decoded.bind_timeout = std::min<std::int64_t>(timeout.integer(), INT32_MAX) * kSecond;
  }
  return decoded;
}

DefaultConstraints decode_spread_args(const Field& args) {
  const Field list =
      args.only("apiVersion kind defaultingType defaultConstraints")["defaultConstraints"];
  if (args["defaultingType"].choice({"System", "List"}) == 0) {
    if (list.items().empty()) return std::nullopt;
    args["defaultingType"].fail("PluginArgs.DefaultingTypeNotList");
  }
  std::vector<SpreadConstraint> constraints;
  for (const Field& item : list.items()) {
    const SpreadConstraint constraint = decode_default_constraint(item);
    for (const SpreadConstraint& other : constraints) {
      if (other.topology_key == constraint.topology_key && other.is_hard == constraint.is_hard) {
        item.fail("PluginArgs.RepeatedConstraint");
      }
    }
    constraints.push_back(constraint);
  }
  return constraints;
}

InterPodAffinityArgs decode_pod_affinity_args(const Field& args) {
  args.only("apiVersion kind hardPodAffinityWeight ignorePreferredTermsOfExistingPods");
  return {args["hardPodAffinityWeight"].int32(1, 0, 100),
          args["ignorePreferredTermsOfExistingPods"].flag()};
}

DynamicResourcesArgs decode_device_args(const Field& args) {
  DynamicResourcesArgs decoded{.scores = args.behaviour().device_scoring};
  if (!args.behaviour().dynamic_resources) return decoded;
  const Field timeout = args.only("apiVersion kind filterTimeout bindingTimeout")["filterTimeout"];
  if (timeout.is_text() && timeout.text().starts_with('-')) {
    timeout.fail("PluginArgs.NegativeFilterTimeout");
  }
  decoded.filter_timeout = timeout.duration().value_or(decoded.filter_timeout);
  if (const Field patience = args["bindingTimeout"]) {
    if (!args.behaviour().device_binding_conditions)
      patience.fail("PluginArgs.BindingConditionsOff");
    decoded.binding_timeout = *patience.duration();
    if (decoded.binding_timeout < kSecond) patience.fail("PluginArgs.ShortBindingTimeout");
  }
  return decoded;
}

DefaultPreemptionArgs decode_preemption_args(const Field& args) {
  args.only("apiVersion kind minCandidateNodesPercentage minCandidateNodesAbsolute");
  const DefaultPreemptionArgs decoded{args["minCandidateNodesPercentage"].int32(10, 0, 100),
                                      args["minCandidateNodesAbsolute"].int32(100, 0)};
  if (decoded.min_candidate_percentage == 0 && decoded.min_candidates == 0) {
    args.fail("PluginArgs.NoPreemptionCandidates");
  }
  return decoded;
}

}  // namespace schedscope
