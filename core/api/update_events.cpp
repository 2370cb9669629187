#include "api/update_events.h"

#include <map>

namespace schedscope {
namespace {

std::map<Symbol, Symbol> condition_statuses(const Node& node) {
  std::map<Symbol, Symbol> statuses;
  for (const Condition& condition : node.conditions) statuses[condition.type] = condition.status;
  return statuses;
}

bool scaled_down(const Pod& before, const Pod& after) {
  return std::ranges::any_of(before.request().exact, [&](const ResourceList::Entry& old) {
    const auto now = after.request().exact.find(old.first);
    return !now || *now < old.second;
  });
}

}  // namespace

std::vector<ClusterEvent> node_update_events(const Node& before, const Node& after) {
  std::vector<ClusterEvent> events;
  const auto raise_if = [&](bool changed, Actions actions) {
    if (changed) events.push_back({resource::kNode, actions});
  };
  // An uncordon is told as a taint change; a cordon can help nobody, and is not told at all.
  raise_if(before.unschedulable && !after.unschedulable, action::kUpdateNodeTaint);
  raise_if(before.allocatable != after.allocatable, action::kUpdateNodeAllocatable);
  raise_if(before.labels != after.labels, action::kUpdateNodeLabel);
  raise_if(before.taints != after.taints, action::kUpdateNodeTaint);
  raise_if(condition_statuses(before) != condition_statuses(after), action::kUpdateNodeCondition);
  raise_if(before.annotations != after.annotations, action::kUpdateNodeAnnotation);
  raise_if(before.declared_features != after.declared_features, action::kUpdateNodeDeclaredFeature);
  return events;
}

std::vector<ClusterEvent> pod_update_events(const Pod& before, const Pod& after,
                                            const Behaviour& behaviour) {
  const Symbol pending =
      behaviour.target_pod_events ? resource::kTargetPod : resource::kUnschedulablePod;
  const Symbol subject = after.is_assigned() ? resource::kAssignedPod : pending;
  std::vector<ClusterEvent> events;
  const auto raise_if = [&](bool changed, Actions actions) {
    if (changed) events.push_back({subject, actions});
  };
  raise_if(before.labels != after.labels, action::kUpdatePodLabel);
  raise_if(scaled_down(before, after), action::kUpdatePodScaleDown);
  raise_if(!before.spec->gates.empty() && after.spec->gates.empty(),
           action::kUpdatePodSchedulingGatesEliminated);
  raise_if(before.spec->tolerations.size() != after.spec->tolerations.size(),
           action::kUpdatePodToleration);
  raise_if(behaviour.dynamic_resources && before.generated_claims != after.generated_claims,
           action::kUpdatePodGeneratedResourceClaim);
  raise_if(events.empty(),
           behaviour.strict_event_masks ? action::kUpdate : action::kUpdatePodOther);
  return events;
}

}  // namespace schedscope
