#include "framework/preemption_units.h"

#include "api/pod_group.h"
#include "base/sort.h"
#include "cluster/selector_index.h"

namespace schedscope {
namespace {

PodGroupRef pod_group_of(const Pod& pod, const Handle& handle) {
  const Symbol key = pod.spec->pod_group;
  return key.empty() ? nullptr : handle.objects.find<PodGroup>(key.view());
}

// 1.36 looks only at the first pod that it meets. One that has not started counts as starting now.
UnixSeconds start_of(const PreemptionUnit& unit, const Behaviour& behaviour) {
  UnixSeconds earliest = INT64_MAX;
  for (const PodRef& pod : unit.pods) {
    earliest = std::min(earliest, pod->start_time.value_or(INT64_MAX));
    if (!behaviour.group_preemption_places_once) break;
  }
  return earliest;
}

void sort_units_by_importance(std::vector<PreemptionUnit>& units, const Behaviour& behaviour) {
  sort_stably(units, {}, [&](const PreemptionUnit& unit) {
    const bool is_lone_pod = unit.pods.front()->spec->pod_group.empty();
    return std::tuple(-std::int64_t{unit.priority}, is_lone_pod, -std::ssize(unit.pods),
                      start_of(unit, behaviour));
  });
}

// In 1.36 counting stops at a unit's first pod that overdraws a budget.
void count_budget_violations(std::vector<PreemptionUnit>& units, const Handle& handle) {
  BudgetTally budgets(handle.objects, BudgetTally::Charges::UntilOneIsOverdrawn);
  for (PreemptionUnit& unit : units) {
    for (const PodRef& pod : unit.pods) {
      const bool overdraws = budgets.charge(*pod);
      unit.budget_violations += overdraws ? 1 : 0;
      if (overdraws && !handle.behaviour().group_preemption_places_once) break;
    }
  }
}

// In the order in which a cycle meets them.
std::vector<PodRef> pods_of_unit(const Pod& met, const Handle& handle) {
  const Symbol group = met.spec->pod_group;
  std::set<Symbol> hosts{met.node_name};  // A pod that is only imagined is no member.
  for (const PodRef& member : handle.state.pod_groups.placed(group, handle.cache())) {
    hosts.insert(member->node_name);
  }
  std::vector<PodRef> pods;
  for (const NodeInfo* node : handle.cache().nodes()) {
    if (!hosts.contains(node->name)) continue;
    std::ranges::copy_if(node->pods, std::back_inserter(pods),
                         [&](const PodRef& pod) { return pod->spec->pod_group == group; });
  }
  return pods;
}

bool is_charged_to(const PodDisruptionBudget& budget, const Pod& victim) {
  return !victim.labels.empty() && !budget.selector.matches_everything() &&
         budget.selector.matches(victim.labels) &&
         std::ranges::count(budget.disrupted_pods, victim.name()) == 0;
}

}  // namespace

bool BudgetTally::charge(const Pod& victim) {
  bool overdraws = false;
  each_that_may_select<PodDisruptionBudget>(
      victim, objects_, [&](const PodDisruptionBudget& budget) {
        if (overdraws && charges_ == Charges::UntilOneIsOverdrawn) return;
        if (is_charged_to(budget, victim))
          overdraws |= ++spent_[budget.uid] > budget.disruptions_allowed;
      });
  return overdraws;
}

std::int32_t priority_as_victim(const Pod& pod, const Handle& handle) {
  const PodGroupRef group = pod_group_of(pod, handle);
  const bool is_the_groups =
      group && (group->is_evicted_whole || handle.behaviour().group_members_must_agree);
  return is_the_groups ? group->priority : pod.priority();
}

std::vector<PreemptionUnit> evictable_units(std::int32_t priority, NodeSpan nodes,
                                            const Handle& handle) {
  std::vector<PreemptionUnit> units;
  std::set<Symbol> whole_groups;
  for (const NodeInfo* node : nodes) {
    for (const PodRef& pod : node->pods) {
      const std::int32_t its_priority = priority_as_victim(*pod, handle);
      if (its_priority >= priority) continue;
      const PodGroupRef group = pod_group_of(*pod, handle);
      const Symbol key = pod->spec->pod_group;
      if (!group || !group->is_evicted_whole) {
        units.push_back({{pod}, {}, its_priority});
      } else if (whole_groups.insert(key).second) {
        units.push_back({pods_of_unit(*pod, handle), key, its_priority});
      }
    }
  }
  sort_units_by_importance(units, handle.behaviour());
  count_budget_violations(units, handle);
  sort_stably(units, {}, [](const PreemptionUnit& unit) { return unit.budget_violations == 0; });
  return units;
}

std::vector<PodRef> victims_among(std::vector<PreemptionUnit> units, const Behaviour& behaviour) {
  std::erase_if(units, [](const PreemptionUnit& unit) { return !unit.is_victim; });
  sort_units_by_importance(units, behaviour);
  std::vector<PodRef> victims;
  for (const PreemptionUnit& unit : units)
    std::ranges::copy(unit.pods, std::back_inserter(victims));
  return victims;
}

}  // namespace schedscope
