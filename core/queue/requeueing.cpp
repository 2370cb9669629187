// The four things that wake a waiting pod: an event, its own update, a plugin's wish, and time.

#include "api/update_events.h"
#include "base/sort.h"
#include "queue/scheduling_queue.h"

namespace schedscope {
namespace {

const ClusterEvent kPodUpdate{resource::kUnschedulablePod, action::kUpdate};
const Symbol kBackoffCompleteLabel{"BackoffComplete"};

constexpr Millis kPodMaxInUnschedulablePods = 5 * kMinute;
constexpr Millis kLeftoverFlushPeriod = 30 * kSecond;

// Two cheap checks come before the hints.
QueueingStrategy strategy_for(const QueuedPodInfo& info, EventHints& hints,
                              const PreCheck& pre_check) {
  if (const auto why = hints.reason_to_skip_hints(info)) {
    hints.record_answer(info, *why);
    return QueueingStrategy::Skip;
  }
  if (Reason why = pre_check.excludes ? pre_check.excludes(info) : Reason(); !why.empty()) {
    hints.record_answer(info, pre_check.shown_as, std::move(why));
    return QueueingStrategy::Skip;
  }
  return hints.is_pod_worth_requeuing(info);
}

}  // namespace

// --- An event

void SchedulingQueue::move_all_to_active_or_backoff_queue(Handle& handle,
                                                          const EventWithObjects& event,
                                                          const PreCheck& pre_check) {
  EventHints hints(handle, *config_, event);
  if (pre_check.shown_as == WakeReason::PreCheck) hints.keep_pre_check();
  std::vector<std::pair<Uid, QueueingStrategy>> asked;
  for (const Uid pod : unschedulable_pods_to_ask(hints)) {
    asked.emplace_back(pod, strategy_for(queues_.at(pod), hints, pre_check));
  }
  // The trace tells the event before the moves that it causes.
  report_event(handle, hints, hints.is_event_of_interest());
  for (const auto& [pod, strategy] : asked) {
    requeue_pod_with_queueing_strategy(handle, pod, strategy, hints.label());
  }

  // Pods in mid-attempt learn of it if they fail: see strategy_after_failure.
  if (hints.is_event_of_interest()) {
    move_request_cycle_ = cycle_;
    in_flight_.add_event(event);
  }
}

void SchedulingQueue::requeue_pod_with_queueing_strategy(Handle& handle, Uid pod,
                                                         QueueingStrategy strategy, Symbol label) {
  if (strategy == QueueingStrategy::Skip) return;
  const QueueName target = queue_for(queues_.at(pod), strategy, handle.now);
  enqueue(handle, queues_.take(pod), target, label);
}

// All of them, oldest first. Only to save time, it leaves out groups whose answer is known and that
// nobody will read.
std::vector<Uid> SchedulingQueue::unschedulable_pods_to_ask(const EventHints& hints) const {
  std::vector<std::pair<std::uint64_t, Uid>> by_age;
  for (const auto& [group, members] : queues_.unschedulable_pods()) {
    const QueuedPodInfo& sample = queues_.at(members.begin()->second);
    if (!hints.records_answers() && hints.reason_to_skip_hints(sample)) continue;
    by_age.insert(by_age.end(), members.begin(), members.end());
  }
  sort_stably(by_age);
  std::vector<Uid> pods;
  pods.reserve(by_age.size());
  for (const auto& [sequence, pod] : by_age) pods.push_back(pod);
  return pods;
}

// --- The pod's own update

void SchedulingQueue::update(Handle& handle, const PodRef& before, const PodRef& after) {
  // In mid-attempt: keep the update, to ask about if the attempt fails.
  if (in_flight_.has(after->uid)) {
    for (const ClusterEvent& each : pod_update_events(*before, *after, behaviour_)) {
      const EventWithObjects event{each, {before, after}};
      in_flight_.add_event(event);
      EventHints hints(handle, *config_, event);
      if (before->edits != after->edits) report_event(handle, hints, true);
    }
    return;
  }
  const QueuedPodInfo* info = queues_.find(after->uid);
  if (!info) {
    add_new(handle, after, kPodUpdate.label(behaviour_));
    return;
  }
  queues_.replace(after);
  // A nomination that the status does not show yet outlives unrelated updates.
  Nominator& nominator = handle.state.nominator;
  const bool unstated = before->nominated_node.empty() && after->nominated_node.empty();
  nominator.set(after, unstated ? nominator.node_of(after->uid) : after->nominated_node);
  if (info->is_in_unschedulable_pods()) update_unschedulable(handle, before, after);
}

// The update is an event for this pod alone.
void SchedulingQueue::update_unschedulable(Handle& handle, const PodRef& before,
                                           const PodRef& after) {
  const Uid pod = after->uid;
  // The scheduler's own status patch follows every failure, and is no edit.
  const bool is_edit =
      before->edits != after->edits || before->generated_claims != after->generated_claims;

  if (!behaviour_.queueing_hints) {
    if (!is_edit) return;
    const EventWithObjects event{{resource::kUnschedulablePod, action::kUpdatePodOther},
                                 {before, after}};
    EventHints hints(handle, *config_, event);
    hints.record_answer(queues_.at(pod), WakeReason::HintsOff, Reason("Queue.AnyEditRequeues"));
    report_event(handle, hints, false);
    // 1.32 says BackoffComplete for a pod that goes to activeQ, although it was not in backoffQ.
    const bool says_update = behaviour_.edit_without_hints_is_an_update ||
                             queues_.backoff().is_backing_off(queues_.at(pod), handle.now);
    requeue_pod_with_queueing_strategy(
        handle, pod, QueueingStrategy::AfterBackoff,
        says_update ? kPodUpdate.label(behaviour_) : kBackoffCompleteLabel);
    return;
  }

  for (const ClusterEvent& each : pod_update_events(*before, *after, behaviour_)) {
    const EventWithObjects event{each, {before, after}};
    EventHints hints(handle, *config_, event);
    const QueueingStrategy strategy = hints.is_pod_worth_requeuing(queues_.at(pod));
    if (is_edit || strategy != QueueingStrategy::Skip) report_event(handle, hints, false);
    requeue_pod_with_queueing_strategy(handle, pod, strategy, hints.label());
    if (!queues_.at(pod).is_in_unschedulable_pods()) return;
  }
}

// --- A plugin's wish

void SchedulingQueue::activate(Handle& handle, const PodRef& pod) {
  const QueuedPodInfo* info = queues_.find(pod->uid);
  if (!info) {
    // It is in mid-attempt, so leave word for when that ends.
    move_request_cycle_ = cycle_;
    if (in_flight_.has(pod->uid)) in_flight_.add_event({kForceActivate, {nullptr, pod}});
  } else if (info->queue != QueueName::Active) {
    requeue_pod_with_queueing_strategy(handle, pod->uid, QueueingStrategy::Immediately,
                                       kForceActivate.own_label);
  }
}

// --- Time. Kubernetes runs two loops, one each second and one every 30. Here they run only at the
// ticks that will find something.

void SchedulingQueue::flush(Handle& handle) {
  flush_backoff_q_completed(handle);
  // Nothing in backoffQ is due any more, so whatever is still due is an unschedulable pod.
  const bool is_leftover_flush_due = next_flush(handle.now) == handle.now;
  if (is_leftover_flush_due) flush_unschedulable_pods_leftover(handle);
}

void SchedulingQueue::flush_backoff_q_completed(Handle& handle) {
  for (const auto* queue : {&queues_.backoff_q(), &queues_.error_backoff_q()}) {
    while (!queue->empty()) {
      const Uid first = queue->begin()->pod;
      if (queues_.backoff().is_backing_off(queues_.at(first), handle.now)) break;
      enqueue(handle, queues_.take(first), QueueName::Active, kBackoffCompleteLabel);
    }
  }
}

// The safety net: if a plugin forgot an event, or a hint was wrong, the pod is still tried again.
void SchedulingQueue::flush_unschedulable_pods_leftover(Handle& handle) {
  last_leftover_flush_ = handle.now;
  const auto is_due = [&](const QueuedPodInfo& info) {
    return handle.now - info.asleep_since() > kPodMaxInUnschedulablePods;
  };
  const auto too_recent = [&](const QueuedPodInfo& info) {
    return is_due(info) ? Reason() : Reason("Queue.TooRecentToFlush");
  };
  move_all_to_active_or_backoff_queue(handle, {kUnschedulableTimeout}, {too_recent});
  if (!behaviour_.flush_reaches_gated_pods) return;

  // A pod that is still gated waits another five minutes.
  std::vector<Uid> still_gated;
  for (const QueuedPodInfo* info : queues_.all()) {
    if (info->gated_by && is_due(*info)) still_gated.push_back(info->pod->uid);
  }
  for (const Uid pod : still_gated) {
    QueuedPodInfo info = queues_.take(pod);
    info.flushed_at = handle.now;
    info.flush_sequence = ++sequence_;
    queues_.put(std::move(info));
  }
}

std::optional<Millis> SchedulingQueue::next_flush(Millis now) const {
  std::optional<Millis> next;
  for (const auto* queue : {&queues_.backoff_q(), &queues_.error_backoff_q()}) {
    if (queue->empty()) continue;
    const Millis due = queues_.backoff().flushed_at(queues_.at(queue->begin()->pod));
    next = earlier(next, std::max(due, round_up(now, kSecond)));
  }
  for (const auto& [group, members] : queues_.unschedulable_pods()) {
    next = earlier(next, timeout_of(queues_.at(members.begin()->second), now));
  }
  return next;
}

std::optional<Millis> SchedulingQueue::timeout_of(const QueuedPodInfo& info, Millis now) const {
  if (!gate_admits(info, kUnschedulableTimeout, behaviour_)) return std::nullopt;
  const Millis due = info.asleep_since() + kPodMaxInUnschedulablePods + 1;
  return round_up(std::max({due, last_leftover_flush_ + 1, now}), kLeftoverFlushPeriod);
}

}  // namespace schedscope
