#include "plugins/spread_rules.h"

#include "api/workloads.h"
#include "cluster/selector_index.h"

namespace schedscope {
namespace {

const Workload* spreading_owner(const Pod& pod, const ObjectStore& objects) {
  if (!pod.controller) return nullptr;
  const OwnerReference& owner = *pod.controller;
  const bool counts = owner.kind == ReplicationController::kKind
                          ? owner.api_version == "v1"
                          : owner.api_version == "apps/v1" && (owner.kind == ReplicaSet::kKind ||
                                                               owner.kind == StatefulSet::kKind);
  if (!counts) return nullptr;
  return static_cast<const Workload*>(
      objects.find(owner.kind, object_key(pod.ns, owner.name)).get());
}

// The pod's peers are those that all of its Services and its owner select.
std::vector<Requirement> peer_requirements(const Pod& pod, const ObjectStore& objects) {
  std::vector<Requirement> requirements;
  each_that_may_select<Service>(pod, objects, [&](const Service& service) {
    if (!std::ranges::all_of(service.selector, [&](const Labels::Entry& wanted) {
          return pod.labels.find(wanted.first) == wanted.second;
        })) {
      return;
    }
    std::ranges::move(equality_requirements(service.selector), std::back_inserter(requirements));
  });
  if (const Workload* owner = spreading_owner(pod, objects)) {
    std::ranges::copy(owner->selector.requirements(), std::back_inserter(requirements));
  }
  return requirements;
}

Symbol identify_tolerations(const Pod& pod) {
  std::string id = "tolerating";
  for (const Toleration& each : pod.spec->tolerations) {
    // The text of Exists is that of an empty value.
    id += cat(each.value ? " " : " any ", each.text());
  }
  return Symbol(id);
}

}  // namespace

std::vector<SpreadConstraint> effective_constraints(const Pod& pod, bool hard,
                                                    const DefaultConstraints& defaults,
                                                    const ObjectStore& objects) {
  static const std::vector<SpreadConstraint> kSystemDefaults{{kHostnameLabel, 3, false},
                                                             {kZoneLabel, 5, false}};
  const bool has_own = !pod.spec->spread.empty();
  const auto& fallback = defaults ? *defaults : kSystemDefaults;
  const auto& given = has_own ? pod.spec->spread : fallback;
  if (std::ranges::count(given, hard, &SpreadConstraint::is_hard) == 0) return {};
  Selector peers;
  if (!has_own) {
    std::vector<Requirement> requirements = peer_requirements(pod, objects);
    if (requirements.empty()) return {};
    peers = Selector(std::move(requirements));
  }

  std::vector<SpreadConstraint> constraints;
  for (const SpreadConstraint& constraint : given) {
    if (constraint.is_hard != hard) continue;
    Selector& selector = constraints.emplace_back(constraint).selector;
    if (!has_own) {
      selector = peers;
      continue;
    }
    for (const Symbol key : constraint.match_label_keys) {
      if (const auto value = pod.labels.find(key))
        selector = selector.narrowed({{key, Operator::In, {*value}}});
    }
  }
  return constraints;
}

bool has_all_keys(const Node& node, std::span<const SpreadConstraint> constraints) {
  return std::ranges::all_of(
      constraints, [&](const SpreadConstraint& c) { return node.labels.has(c.topology_key); });
}

const Topology& eligible_nodes(const Cache& cache, const Pod& pod,
                               const SpreadConstraint& constraint,
                               std::span<const SpreadConstraint> needed) {
  std::string keys;
  for (const SpreadConstraint& each : needed) keys.append(each.topology_key.view()).append(" ");
  const auto admits = [&](const Node& node) {
    return has_all_keys(node, needed) &&
           (!constraint.honors_node_affinity || pod.spec->accepts(node)) &&
           (!constraint.honors_taints || !first_barring_taint(node.taints, pod.spec->tolerations));
  };
  return cache.topology(
      {constraint.topology_key,
       {Symbol(keys), constraint.honors_node_affinity ? pod.spec->node_rules_id : Symbol(),
        constraint.honors_taints ? identify_tolerations(pod) : Symbol()},
       admits,
       needed.empty()});
}

// Oddly, the selector {} counts no pod here, though it matches the incoming one.
bool is_peer(const Pod& pod, const Selector& selector, const Pod& other) {
  return other.ns == pod.ns && !other.is_terminating() && !selector.matches_everything() &&
         selector.matches(other.labels);
}

const PodCounts& count_peers(const Cache& cache, const Pod& pod, const SpreadConstraint& constraint,
                             const Topology& topology) {
  static const Symbol kQuestion{"spread"};
  const Selector& selector = constraint.selector;
  const auto matches = [&](const Pod& other) { return is_peer(pod, selector, other); };
  return cache.count_pods({{kQuestion, pod.ns, selector.id()}, matches, &selector}, topology);
}

}  // namespace schedscope
