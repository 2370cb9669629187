#include "plugins/victims.h"

#include "api/policies.h"
#include "base/sort.h"
#include "framework/preemption_units.h"

namespace schedscope {
namespace {

// A pod that has not started counts as starting now.
UnixSeconds started(const Pod& pod) { return pod.start_time.value_or(INT64_MAX); }

void sort_by_importance(std::vector<PodRef>& pods) {
  // Kubernetes reads the clock anew in each comparison, which reverses the pods not yet started.
  const auto has_started = [](const PodRef& pod) { return pod->start_time.has_value(); };
  sort_stably(pods, std::greater<>(), has_started);
  std::reverse(std::ranges::partition_point(pods, has_started), pods.end());
  sort_stably(pods, {}, [](const PodRef& pod) {
    return std::pair(-std::int64_t{pod->priority()}, started(*pod));
  });
}

// Moves to the front the pods whose eviction would overdraw a budget, and returns their number.
std::size_t put_protected_first(std::vector<PodRef>& pods, const ObjectStore& objects) {
  BudgetTally budgets(objects, BudgetTally::Charges::EveryBudget);
  std::vector<PodRef> guarded;
  std::vector<PodRef> others;
  for (const PodRef& pod : pods) (budgets.charge(*pod) ? guarded : others).push_back(pod);
  const std::size_t count = guarded.size();
  pods = std::move(guarded);
  pods.insert(pods.end(), others.begin(), others.end());
  return count;
}

// select_victims_on_node as it is with pod groups from 1.37. Victims may be on other nodes too.
Candidate select_units_on_node(const Cycle& cycle, const NodeInfo& node) {
  require_full_engine();
  std::vector<PreemptionUnit> units =
      evictable_units(cycle.pod.priority(), std::array{&node}, cycle.handle);
  if (units.empty()) {
    return {.node = &node,
            .obstacle = {Status::unresolvable("No preemption victims found for incoming pod")}};
  }
  Cycle trial = cycle;
  NodeInfo emptied = node;
  const auto take_away = [&](const PreemptionUnit& unit) {
    for (const PodRef& pod : unit.pods) {
      if (pod->node_name == node.name) trial.remove_pod(*pod, emptied);
    }
  };
  std::ranges::for_each(units, take_away);
  Candidate candidate{.node = &node,
                      .obstacle = trial.run_filter_plugins_with_nominated_pods(emptied)};
  if (!candidate.obstacle.status.is_success()) return candidate;

  for (PreemptionUnit& unit : units) {
    for (const PodRef& pod : unit.pods) {
      if (pod->node_name == node.name) trial.add_pod(pod, emptied);
    }
    unit.is_victim = !trial.run_filter_plugins_with_nominated_pods(emptied).status.is_success();
    if (!unit.is_victim) continue;
    take_away(unit);
    candidate.budget_violations += unit.budget_violations;
  }
  candidate.victims = victims_among(std::move(units), cycle.handle.behaviour());
  return candidate;
}

// Compared from the left: the first criterion that differs decides.
using Cost = std::array<std::int64_t, 5>;

Cost cost_of(const Candidate& candidate) {
  const Pod& top = *candidate.victims.front();
  std::int64_t sum = 0;
  // The offset keeps negative priorities from making more victims look like a lower cost.
  for (const PodRef& victim : candidate.victims)
    sum += std::int64_t{victim->priority()} - INT32_MIN;
  return {candidate.budget_violations, top.priority(), sum, std::ssize(candidate.victims),
          -started(top)};
}

}  // namespace

std::vector<PodRef> evictable_pods(const Pod& preemptor, const NodeInfo& node) {
  std::vector<PodRef> lower;
  for (const PodRef& pod : node.pods) {
    if (pod->priority() < preemptor.priority()) lower.push_back(pod);
  }
  return lower;
}

// First take away every pod of lower priority. If the pod fits then, give back as many as possible.
Candidate select_victims_on_node(const Cycle& cycle, const NodeInfo& node) {
  if (cycle.handle.behaviour().pod_preempts_whole_groups) return select_units_on_node(cycle, node);
  Cycle trial = cycle;
  NodeInfo emptied = node;
  std::vector<PodRef> lower = evictable_pods(cycle.pod, node);
  for (const PodRef& pod : lower) trial.remove_pod(*pod, emptied);
  Candidate candidate{.node = &node,
                      .obstacle = trial.run_filter_plugins_with_nominated_pods(emptied)};
  if (!candidate.obstacle.status.is_success()) return candidate;

  // Those that a budget protects get the first chance to stay, and then the more important.
  sort_by_importance(lower);
  const std::size_t guarded = put_protected_first(lower, cycle.handle.objects);
  for (std::size_t i = 0; i < lower.size(); ++i) {
    trial.add_pod(lower[i], emptied);
    if (trial.run_filter_plugins_with_nominated_pods(emptied).status.is_success()) continue;
    trial.remove_pod(*lower[i], emptied);
    candidate.victims.push_back(lower[i]);
    candidate.budget_violations += i < guarded ? 1 : 0;
  }
  if (candidate.budget_violations > 0) sort_by_importance(candidate.victims);
  return candidate;
}

CandidateChoice pick_one_node_for_preemption(std::span<const Candidate> candidates) {
  constexpr std::array<ReasonCode, 6> kCriteria{
      "DefaultPreemption.FewestViolations",  "DefaultPreemption.LowestTopPriority",
      "DefaultPreemption.LowestPrioritySum", "DefaultPreemption.FewestVictims",
      "DefaultPreemption.LatestStart",       "DefaultPreemption.Tie"};
  if (candidates.size() == 1) return {candidates.data(), "DefaultPreemption.OnlyCandidate"};
  std::vector<std::pair<Cost, std::size_t>> ranked;
  ranked.reserve(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i)
    ranked.emplace_back(cost_of(candidates[i]), i);
  for (const int place : {0, 1}) {
    std::iter_swap(ranked.begin() + place, std::min_element(ranked.begin() + place, ranked.end()));
  }
  const Cost& least = ranked[0].first;
  const auto criterion = std::ranges::mismatch(least, ranked[1].first).in1 - least.begin();
  return {&candidates[ranked[0].second], kCriteria.at(criterion)};
}

}  // namespace schedscope
