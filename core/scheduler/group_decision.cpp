#include "scheduler/group_decision.h"

namespace schedscope {
namespace {

std::string disagreement_among(const Handle& handle, const GroupDecision& decision);
void add_preemption(Handle& handle, const GroupRequest& request, GroupDecision& decision);
std::optional<Failure> failure_of_member(const GroupDecision& decision, std::size_t position,
                                         const Behaviour& behaviour);

}  // namespace

GroupDecision decide_for_group(Handle& handle, const SchedulerConfig& config,
                               std::span<const PodRef> members, std::size_t& next_start_node_index,
                               GroupQuestion question, bool with_detail,
                               std::int64_t cycle_number) {
  require_full_engine();
  const Behaviour& behaviour = handle.behaviour();
  GroupDecision decision;
  decision.key = members.front()->spec->pod_group;
  decision.group = handle.objects.find<PodGroup>(decision.key.view());
  decision.profile = config.profile_for(*members.front());
  decision.waiting.assign(members.begin(), members.end());
  decision.already_placed = handle.state.pod_groups.count_placed(decision.key, handle.cache());
  require(decision.profile != nullptr, "only a pod that has a profile is a waiting member");

  // 1. The members must agree on how they are scheduled.
  if (const std::string problem = disagreement_among(handle, decision); !problem.empty()) {
    decision.members_disagree = true;
    decision.outcome = GroupOutcome::Error;
    decision.message = problem;
    decision.failures.assign(members.size(), Failure::error(problem));
    return decision;
  }

  // 2. They are placed on trial. A nomination holds room only while its pod is in a queue, so
  // theirs do not count against each other.
  Nominator nominations = handle.state.nominator;
  for (const PodRef& member : members) handle.state.nominator.remove(member->uid);
  const bool is_real = question == GroupQuestion::Schedule;
  const StaleSnapshot snapshot(handle, members);
  const GroupRequest request{.group = decision.key,
                             .members = members,
                             .profile = *decision.profile,
                             .snapshot = snapshot,
                             .next_start_node_index = next_start_node_index,
                             .post_filter = is_real && !behaviour.group_cycle_stops_early
                                                ? RunsPostFilter::Yes
                                                : RunsPostFilter::No,
                             .with_detail = with_detail,
                             .tries_every_member = !is_real,
                             .cycle_number = cycle_number};
  static_cast<GroupResult&>(decision) = place_group(handle, request);
  const std::string message_before_preemption = decision.message;

  // 3. A group that does not fit may preempt as one.
  if (is_real && decision.outcome == GroupOutcome::Unschedulable &&
      behaviour.workload_aware_preemption) {
    add_preemption(handle, request, decision);
  }
  handle.state.nominator = std::move(nominations);

  // 4. What all that means for each member.
  for (std::size_t i = 0; i < members.size(); ++i) {
    auto& failure = decision.failures.emplace_back(failure_of_member(decision, i, behaviour));
    if (!failure || failure->is_error || !behaviour.group_preemption_places_once) continue;
    // 1.37 has worded the failures of those that it never tried by now.
    if (i >= decision.members().size()) failure->message = message_before_preemption;
    if (decision.outcome != GroupOutcome::WaitsForPreemption || !decision.preemption) continue;
    for (const auto& [pod, node] : decision.preemption->places) {
      if (pod == members[i]) failure->nominated_node = node;
    }
  }
  return decision;
}

bool GroupDecision::evicts_anyone() const {
  const auto has_new_victim = [](const std::vector<PodRef>& victims) {
    return !std::ranges::all_of(victims, &Pod::is_terminating);
  };
  return (preemption && has_new_victim(preemption->victims)) ||
         std::ranges::any_of(members(), [&](const MemberResult& member) {
           return member.failure && has_new_victim(member.failure->victims);
         });
}

namespace {

// Empty if there is none.
std::string disagreement_among(const Handle& handle, const GroupDecision& decision) {
  constexpr std::string_view kRule = "all pods in a single pod group should have the same ";
  const auto policy_of = [](const PodSpec& spec) {
    return spec.may_preempt ? "PreemptLowerPriority" : "Never";
  };
  const Behaviour& behaviour = handle.behaviour();
  const bool is_strict = behaviour.group_members_must_agree;
  if (!decision.group && (is_strict || behaviour.group_cycle_stops_early)) {
    return group_not_found(decision.key);
  }
  std::vector<PodRef> pods = decision.waiting;
  if (is_strict) {
    std::ranges::copy(handle.state.pod_groups.placed(decision.key, handle.cache()),
                      std::back_inserter(pods));
  }
  const PodSpec& first = *pods.front()->spec;
  for (const PodRef& pod : pods) {
    const PodSpec& spec = *pod->spec;
    if (spec.scheduler_name != first.scheduler_name) {
      return cat(kRule, ".spec.schedulerName set, got: \"", spec.scheduler_name, "\" and \"",
                 first.scheduler_name, '"');
    }
    if (is_strict && spec.priority != decision.group->priority) {
      return cat(kRule, "priority as the pod group's priority, got ", spec.priority, " and ",
                 decision.group->priority);
    }
    if (is_strict && spec.may_preempt != first.may_preempt) {
      return cat(kRule, "preemption policy, got ", policy_of(spec), " and ", policy_of(first));
    }
  }
  return {};
}

void add_preemption(Handle& handle, const GroupRequest& request, GroupDecision& decision) {
  const Status& status = decision.preemption.emplace(preempt_for_group(handle, request)).status;
  if (status.is_error()) {
    decision.outcome = GroupOutcome::Error;
    decision.message = status.message();
    return;
  }
  if (status.is_success()) decision.outcome = GroupOutcome::WaitsForPreemption;
  if (!status.reasons.empty()) decision.message += cat(", ", status.message());
}

// A member that fails only because its group does has no plugin to blame.
std::optional<Failure> failure_of_member(const GroupDecision& decision, std::size_t position,
                                         const Behaviour& behaviour) {
  const bool was_tried = position < decision.members().size();
  const MemberResult* member = was_tried ? &decision.members()[position] : nullptr;
  if (decision.outcome == GroupOutcome::Error) {
    const bool is_the_cause = member && member->failure && member->failure->is_error;
    return is_the_cause ? member->failure : Failure::error(decision.message);
  }
  if (!member) return Failure{.message = decision.message, .nominated_node = std::nullopt};
  if (member->node.empty() || decision.outcome == GroupOutcome::Scheduled) return member->failure;

  if (decision.outcome == GroupOutcome::WaitsForPreemption) {
    if (member->failure) return member->failure;
    Failure waits{.message = decision.message, .nominated_node = member->node};
    if (behaviour.group_preemption_places_once) waits.nominated_node.reset();
    return waits;
  }
  const std::string& why = behaviour.group_cycle_stops_early ? decision.message : member->awaited;
  return Failure{.message = cat(kGroupUnschedulable, ", ", why)};
}

}  // namespace

}  // namespace schedscope
