// What the trace is told of a group's decision. Nothing here decides anything.

#include "scheduler/group_decision.h"

namespace schedscope {
namespace {

std::vector<std::string> keys_of(std::span<const PodRef> pods) {
  std::vector<std::string> keys;
  keys.reserve(pods.size());
  for (const PodRef& pod : pods) keys.push_back(pod->key);
  return keys;
}

PlacementTrial account_of(const PlacementResult& result, const Profile& profile) {
  PlacementTrial account{
      .value = result.placement.value, .fits = result.fits(), .scores = result.scores};
  if (result.placement.is_constrained) {
    for (const NodeInfo* node : result.placement.nodes) account.nodes.push_back(node->name);
  }
  bool has_failed = false;
  for (const MemberResult& member : result.members) {
    MemberTrial& trial = account.trials.emplace_back(MemberTrial{member.pod->key, member.node});
    if (!member.failure) continue;
    trial.victims = keys_of(member.failure->victims);
    if (!member.node.empty()) continue;
    trial.message = member.failure->message;
    trial.rejected_by = profile.names(member.failure->rejectors.all());
    if (!std::exchange(has_failed, true) && member.detail) trial.verdicts = member.detail->verdicts;
  }
  return account;
}

GroupPreemptionAccount account_of(const GroupPreemption& preemption, std::int32_t priority) {
  constexpr int kMostSpared = 20;  // There can be one for each pod in the cluster.
  GroupPreemptionAccount account{preemption.result, priority, preemption.units.size()};
  if (preemption.result != GroupPreemptionResult::Found) return account;
  int spared = 0;
  for (const PreemptionUnit& unit : preemption.units) {
    if (!unit.is_victim && ++spared > kMostSpared) continue;
    account.units.push_back({unit.group, keys_of(unit.pods), unit.priority,
                             unit.budget_violations > 0, unit.is_victim});
  }
  for (const auto& [pod, node] : preemption.places) account.trials.push_back({pod->key, node});
  return account;
}

}  // namespace

GroupCycleRecord account_of(const GroupDecision& decision) {
  const PodGroup missing;
  const PodGroup& group = decision.group ? *decision.group : missing;
  GroupCycleRecord record{.group = decision.key,
                          .min_count = group.min_count,
                          .already_placed = decision.already_placed,
                          .members = keys_of(decision.waiting),
                          .topology_key = group.topology_key,
                          .reported = decision.reported,
                          .outcome = decision.outcome,
                          .message = decision.message};
  for (const PlacementResult& result : decision.placements) {
    record.placements.push_back(account_of(result, *decision.profile));
  }
  if (decision.preemption) record.preemption = account_of(*decision.preemption, group.priority);
  return record;
}

}  // namespace schedscope
