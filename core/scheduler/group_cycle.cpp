// The group cycle, which takes the place of a pod's cycle when the pod belongs to a group. It
// decides for all the waiting members at once, so that a gang never holds nodes that it cannot use.

#include "scheduler/group_condition.h"
#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

void record_member(Handle& handle, const Scheduler::Attempt& attempt, const GroupDecision& decision,
                   std::size_t position) {
  AttemptRecord record = attempt.begin_record(handle.cache().nodes().size());
  record.group = decision.key;
  if (position < decision.members().size()) {
    const MemberResult& member = decision.members()[position];
    record.node_count = decision.placements[*decision.reported].placement.nodes.size();
    record.trial_node = member.node;
    if (!decision.failures[position]) record.chosen = member.node;
    if (member.detail) record.detail = *member.detail;
  }
  attempt.end_record(record);
  handle.trace.add(std::move(record));
}

}  // namespace

void Scheduler::schedule_group(Handle& handle, Symbol group) {
  require_full_engine();

  // 1. Every waiting member leaves its queue, and begins an attempt.
  EndGroupCycle end{.group = group};
  std::vector<PodRef> members;
  std::int64_t cycle = queue_.cycle();
  for (QueuedPodInfo& info : queue_.pop_group(handle, group)) {
    const Attempt* attempt = begin_attempt(handle, std::move(info), ++cycle);
    if (!attempt) continue;
    members.push_back(attempt->info.pod);
    end.cycles.push_back(cycle);
  }
  if (members.empty()) return;

  // 2. They are placed on trial, and all of that is undone.
  state_.cache.take_snapshot();
  const GroupDecision decision =
      decide_for_group(handle, *config_, members, next_start_node_index_, GroupQuestion::Schedule,
                       handle.trace.detailed(), cycle);
  if (handle.trace.enabled()) handle.trace.add(account_of(decision));
  end.condition = condition_after(decision, state_.behaviour);
  end.evictions = evictions_for(decision);
  remember_ending(decision);

  // 3. If the group fits, its members take their nodes in earnest.
  Millis length = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    Attempt& attempt = attempts_.at(end.cycles[i]);
    attempt.failure = decision.failures[i];
    if (!attempt.failure)
      take_node(*decision.members()[i].cycle, attempt, decision.members()[i].node);
    // On 1.37 those that are left over try again at once, since now they may preempt.
    attempt.info.skips_backoff = attempt.failure && decision.outcome == GroupOutcome::Scheduled &&
                                 state_.behaviour.group_is_one_queue_entry;
    if (handle.trace.enabled()) record_member(handle, attempt, decision, i);
    length += cycle_time(handle, *members[i]);
  }

  // As in a pod's cycle, none of that took simulated time. end_group_cycle acts on it.
  if (!state_.behaviour.async_preemption) {
    for (Eviction& each : std::exchange(end.evictions, {})) {
      length += start_eviction(handle, std::move(each));
    }
  }
  in_cycle_ = true;
  agenda_.add(handle.now + length, std::move(end));
}

// A member's own victims are evicted even if the group then fails.
std::vector<Scheduler::Eviction> Scheduler::evictions_for(const GroupDecision& decision) {
  std::vector<Eviction> evictions;
  for (const MemberResult& member : decision.members()) {
    if (!member.failure || member.failure->victims.empty()) continue;
    const std::vector<PodRef>& victims = member.failure->victims;
    evictions.push_back({member.pod, victims.front()->node_name, victims});
  }
  if (decision.preemption && !decision.preemption->victims.empty()) {
    evictions.push_back({.preemptor = decision.waiting.front(),
                         .victims = decision.preemption->victims,
                         .group = decision.group,
                         .members = decision.waiting});
  }
  return evictions;
}

void Scheduler::end_group_cycle(Handle& handle, const EndGroupCycle& task) {
  require_full_engine();
  for (const Eviction& eviction : task.evictions) {
    gate_preemptor(eviction);
    start_eviction(handle, eviction);
  }
  for (const std::int64_t cycle : task.cycles) {
    end_attempt(handle, attempts_.at(cycle), false);
    apply_plugin_requests(handle);
  }
  agenda_.add(handle.now + kApiCallTime, PatchGroupStatus{task.group, task.condition});
}

// The next cycle waits for this patch, which follows those of the members.
void Scheduler::patch_group_status(Handle& handle, const PatchGroupStatus& task) {
  require_full_engine();
  if (task.condition) patch_group_condition(handle, task.group, *task.condition);
  let_group_rest(task.group, handle.now);
  in_cycle_ = false;
}

std::vector<PodRef> Scheduler::waiting_members(Symbol group) const {
  std::vector<PodRef> members;
  for (const QueuedPodInfo* info : queue_.queued_members(state_, group))
    members.push_back(info->pod);
  return members;
}

}  // namespace schedscope
