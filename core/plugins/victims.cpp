#include "plugins/victims.h"

#include "api/policies.h"
#include "base/sort.h"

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
  std::map<Uid, std::int32_t> spent;
  std::vector<PodRef> guarded;
  std::vector<PodRef> others;
  for (const PodRef& pod : pods) {
    bool overdraws = false;
    objects.each_in<PodDisruptionBudget>(pod->ns, [&](const PodDisruptionBudget& budget) {
      if (pod->labels.empty() || budget.selector.matches_everything() ||
          !budget.selector.matches(pod->labels) ||
          std::ranges::count(budget.disrupted_pods, pod->name()) > 0) {
        return;
      }
      overdraws |= ++spent[budget.uid] > budget.disruptions_allowed;
    });
    (overdraws ? guarded : others).push_back(pod);
  }
  const std::size_t count = guarded.size();
  pods = std::move(guarded);
  pods.insert(pods.end(), others.begin(), others.end());
  return count;
}

using Harm = std::array<std::int64_t, 5>;

Harm harm_of(const Candidate& candidate) {
  const Pod& top = *candidate.victims.front();
  std::int64_t sum = 0;
  // The offset keeps negative priorities from making more victims look like less harm.
  for (const PodRef& victim : candidate.victims)
    sum += std::int64_t{victim->priority()} - INT32_MIN;
  return {candidate.budget_violations, top.priority(), sum, std::ssize(candidate.victims),
          -started(top)};
}

}  // namespace

Candidate select_victims(Cycle& cycle, const NodeInfo& node) {
  Candidate candidate{&node};
  NodeInfo trial = node;
  const auto take_out = [&](const PodRef& pod) {
    trial.remove_pod(*pod);
    cycle.imagine(*pod, trial, -1);
  };
  std::vector<PodRef> lesser;
  std::ranges::copy_if(node.pods, std::back_inserter(lesser),
                       [&](const PodRef& pod) { return pod->priority() < cycle.pod.priority(); });
  std::ranges::for_each(lesser, take_out);

  candidate.obstacle = cycle.filter_with_nominated(trial);
  if (candidate.obstacle.verdict.passes()) {
    // Give back as many as possible: first those that a budget protects, then by importance.
    sort_by_importance(lesser);
    const std::size_t guarded = put_protected_first(lesser, cycle.handle.objects);
    for (std::size_t i = 0; i < lesser.size(); ++i) {
      trial.add_pod(lesser[i]);
      cycle.imagine(*lesser[i], trial, 1);
      if (cycle.filter_with_nominated(trial).verdict.passes()) continue;
      take_out(lesser[i]);
      candidate.victims.push_back(lesser[i]);
      candidate.budget_violations += i < guarded ? 1 : 0;
    }
    if (candidate.budget_violations > 0) sort_by_importance(candidate.victims);
    lesser = candidate.victims;
  }
  for (const PodRef& pod : lesser) cycle.imagine(*pod, trial, 1);
  return candidate;
}

CandidateChoice choose_candidate(std::span<const Candidate> candidates) {
  constexpr std::array<std::string_view, 6> kCriteria{
      "fewest disruption budgets violated", "lowest priority of the highest victim",
      "lowest sum of victims' priorities",  "fewest victims",
      "most recently started victims",      "a tie, broken at random"};
  if (candidates.size() == 1) return {candidates.data(), "the only candidate"};
  std::vector<std::pair<Harm, std::size_t>> ranked;
  ranked.reserve(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i)
    ranked.emplace_back(harm_of(candidates[i]), i);
  for (const int place : {0, 1}) {
    std::iter_swap(ranked.begin() + place, std::min_element(ranked.begin() + place, ranked.end()));
  }
  const Harm& least = ranked[0].first;
  const auto criterion = std::ranges::mismatch(least, ranked[1].first).in1 - least.begin();
  return {&candidates[ranked[0].second], kCriteria.at(criterion)};
}

}  // namespace schedscope
