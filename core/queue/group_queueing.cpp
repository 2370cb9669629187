// The members of a pod group wait in the queues as other pods do, but leave them together.

#include "base/sort.h"
#include "queue/scheduling_queue.h"

namespace schedscope {

std::vector<QueuedPodInfo> SchedulingQueue::pop_group(Handle& handle, Symbol group) {
  if (behaviour_.group_is_one_queue_entry && gate_whole_group(handle, group)) return {};
  for (const QueuedPodInfo* member : queued_members(handle.state, group)) {
    if (member->is_in_unschedulable_pods()) activate(handle, PodRef(member->pod));
  }
  std::vector<QueuedPodInfo> popped;
  for (const QueuedPodInfo* member : queued_members(handle.state, group)) {
    if (member->is_in_unschedulable_pods()) continue;
    popped.push_back(pop(handle, member->pod->uid));
    if (!popped.back().first_activation) popped.back().first_activation = ++sequence_;
  }
  return popped;
}

// In 1.36 the pod that completes a gang goes first, since the others were gated until it came.
std::vector<const QueuedPodInfo*> SchedulingQueue::queued_members(const SharedState& state,
                                                                  Symbol group) const {
  std::vector<const QueuedPodInfo*> members;
  for (const auto& [uid, pod] : state.pod_groups.members(group)) {
    if (const QueuedPodInfo* info = queues_.find(uid)) members.push_back(info);
  }
  sort_stably(members, {}, [&](const QueuedPodInfo* info) {
    const std::int64_t rank = -std::int64_t{info->pod->priority()};
    return behaviour_.group_is_one_queue_entry
               ? std::tuple(rank, -info->attempts, info->sequence)
               : std::tuple(rank, 0, info->first_activation.value_or(UINT64_MAX));
  });
  return members;
}

bool SchedulingQueue::would_be_gated(Handle& handle, QueuedPodInfo info) {
  run_pre_enqueue_plugins(handle, info);
  return info.gated_by.has_value();
}

// Where the group is one entry, the gate of any member holds them all. Returns whether one does.
bool SchedulingQueue::gate_whole_group(Handle& handle, Symbol group) {
  const std::vector<const QueuedPodInfo*> members = queued_members(handle.state, group);
  const auto held = std::ranges::find_if(
      members, [&](const QueuedPodInfo* member) { return would_be_gated(handle, *member); });
  if (held == members.end()) return false;
  QueuedPodInfo cause = **held;
  run_pre_enqueue_plugins(handle, cause);
  const Symbol gate = cause.profile->plugin(*cause.gated_by).name();
  const Symbol label = ClusterEvent{resource::kUnschedulablePod, action::kUpdate}.label(behaviour_);
  for (const QueuedPodInfo* member : members) {
    if (member->is_in_unschedulable_pods()) continue;
    QueuedPodInfo info = queues_.take(member->pod->uid);
    const Departure from(info);
    info.gated_by = info.profile->find(gate);  // Another profile may lack that plugin.
    info.gate_message = cause.gate_message;
    if (info.gated_by) info.rejectors.unschedulable.add(*info.gated_by);
    info.queue = info.gated_by ? QueueName::Gated : QueueName::Unschedulable;
    report_enqueue(handle, info, from, label);
    queues_.put(std::move(info));
  }
  return true;
}

bool SchedulingQueue::rest_group(const SharedState& state, Symbol group) {
  bool any = false;
  for (const QueuedPodInfo* member : queued_members(state, group)) {
    if (member->queue != QueueName::Backoff) continue;
    QueuedPodInfo info = queues_.take(member->pod->uid);
    info.is_resting = any = true;
    queues_.put(std::move(info));
  }
  return any;
}

void SchedulingQueue::resume_group(const SharedState& state, Symbol group,
                                   std::optional<Millis> last_failure) {
  for (const QueuedPodInfo* member : queued_members(state, group)) {
    if (!member->is_resting) continue;
    QueuedPodInfo info = queues_.take(member->pod->uid);
    info.timestamp = last_failure.value_or(info.timestamp);
    queues_.put(std::move(info));
  }
}

}  // namespace schedscope
