// A pod's way through the queue: in, out for an attempt, and back in if that fails.

#include "queue/scheduling_queue.h"

namespace schedscope {
namespace {

const Symbol kAttemptFailureLabel{"ScheduleAttemptFailure"};

}  // namespace

SchedulingQueue::SchedulingQueue(std::shared_ptr<const SchedulerConfig> config,
                                 const Behaviour& behaviour)
    : config_(std::move(config)),
      behaviour_(behaviour),
      queues_(Backoff(*config_, behaviour), behaviour) {}

void SchedulingQueue::add(Handle& handle, const PodRef& pod) {
  add_new(handle, pod, ClusterEvent{resource::kUnschedulablePod, action::kAdd}.label(behaviour_));
}

void SchedulingQueue::add_new(Handle& handle, const PodRef& pod, Symbol label) {
  QueuedPodInfo info{.pod = pod,
                     .profile = config_->profile_for(*pod),
                     .timestamp = handle.now,
                     .sequence = ++sequence_};
  enqueue(handle, std::move(info), QueueName::Active, label);
  // It may have been nominated before this scheduler started.
  if (pod->nominated_node.empty()) return;
  if (behaviour_.gated_nomination_holds || !queues_.at(pod->uid).gated_by) {
    handle.state.nominator.set(pod, pod->nominated_node);
  }
}

// Backoff is there to give others a turn. If nobody else wants one, it need not be served
// (KEP-5142).
bool SchedulingQueue::can_pop() const {
  return !queues_.active_q().empty() ||
         (behaviour_.pop_from_backoff && !queues_.backoff_q().empty());
}

Uid SchedulingQueue::next_to_pop() const {
  return (queues_.active_q().empty() ? queues_.backoff_q() : queues_.active_q()).begin()->pod;
}

QueuedPodInfo SchedulingQueue::pop(Handle& handle, Uid pod) {
  QueuedPodInfo info = queues_.take(pod);
  ++cycle_;
  ++info.attempts;
  info.rejectors = {};
  if (behaviour_.queueing_hints) in_flight_.add_pod(info.pod);
  report_pop(handle, info);
  return info;
}

void SchedulingQueue::add_unschedulable_if_not_present(Handle& handle, QueuedPodInfo info) {
  const Uid pod = info.pod->uid;
  // With hints off, an edit during the attempt has put it in activeQ already.
  if (!queues_.find(pod)) {
    // Backoff counts from now, and grows with these two numbers.
    info.timestamp = handle.now;
    info.sequence = ++sequence_;
    const bool was_error = info.rejectors.all().empty();
    info.consecutive_errors = was_error ? info.consecutive_errors + 1 : 0;
    info.unschedulable_count += was_error ? 0 : 1;

    const QueueingStrategy strategy = std::exchange(info.skips_backoff, false)
                                          ? QueueingStrategy::Immediately
                                          : strategy_after_failure(handle, info);
    const QueueName target = queue_for(info, strategy, handle.now);
    enqueue(handle, std::move(info), target, kAttemptFailureLabel);
  }
  done(pod);
}

// The attempt judged the cluster as it was at the pop. If the event that the pod needs has come
// since, it will not come again, so the pod must not go to sleep waiting for it.
QueueingStrategy SchedulingQueue::strategy_after_failure(Handle& handle,
                                                         const QueuedPodInfo& info) {
  // No event cures an error, but time may.
  if (info.rejectors.all().empty()) return QueueingStrategy::AfterBackoff;
  // Hints speak for one pod, and cannot tell what would help its group.
  if (!info.pod->spec->pod_group.empty()) return QueueingStrategy::AfterBackoff;

  if (!behaviour_.queueing_hints) {
    if (move_request_cycle_ < cycle_) return QueueingStrategy::Skip;
    handle.trace.add(NoticeRecord{Reason("Queue.EventDuringAttempt"), info.pod->key});
    return QueueingStrategy::AfterBackoff;
  }

  QueueingStrategy strategy = QueueingStrategy::Skip;
  for (const EventWithObjects& event : in_flight_.missed_by(info.pod->uid)) {
    EventHints hints(handle, *config_, event);
    strategy = std::max(strategy, hints.is_pod_worth_requeuing(info));
    if (hints.records_answers()) {
      EventRecord replay = hints.take_record();
      replay.replayed = true;
      handle.trace.add(std::move(replay));
    }
    if (strategy == best_strategy_for(info)) break;
  }
  return strategy;
}

QueueName SchedulingQueue::queue_for(const QueuedPodInfo& info, QueueingStrategy strategy,
                                     Millis now) const {
  if (strategy == QueueingStrategy::Skip) return QueueName::Unschedulable;
  if (strategy == QueueingStrategy::Immediately) return QueueName::Active;
  // A pod that slept for longer than its backoff has served it.
  return queues_.backoff().is_backing_off(info, now) ? QueueName::Backoff : QueueName::Active;
}

// Puts a pod that is in no queue into `target`, unless PreEnqueue gates it.
void SchedulingQueue::enqueue(Handle& handle, QueuedPodInfo info, QueueName target, Symbol label) {
  const Departure from(info);
  if (runs_pre_enqueue(info, target, label)) {
    run_pre_enqueue_plugins(handle, info);
  } else {
    info.gated_by.reset();
  }
  info.queue = info.gated_by ? QueueName::Gated : target;

  if (!info.is_in_unschedulable_pods() && !info.first_admitted) info.first_admitted = handle.now;
  if (info.queue == QueueName::Active && !info.first_activation)
    info.first_activation = ++sequence_;
  report_enqueue(handle, info, from, label);
  queues_.put(std::move(info));
}

void SchedulingQueue::run_pre_enqueue_plugins(Handle& handle, QueuedPodInfo& info) {
  const auto gates = [&](PluginIndex index) {
    const Status status = info.profile->plugin(index).pre_enqueue(handle, *info.pod);
    if (status.is_success()) return false;
    info.gated_by = index;
    info.gate_message = status.message();
    // As a rejector, its hints will be asked when to try again.
    info.rejectors.unschedulable.add(index);
    return true;
  };
  // The plugin that gated the pod last time is the likeliest to do so again.
  const auto earlier_gate = std::exchange(info.gated_by, std::nullopt);
  if (handle.behaviour().gate_filters_events && earlier_gate && gates(*earlier_gate)) return;
  if (std::ranges::none_of(info.profile->at(Point::PreEnqueue), gates)) info.gate_message.clear();
}

// The gate stands before the first queue from which a pod can be popped.
bool SchedulingQueue::runs_pre_enqueue(const QueuedPodInfo& info, QueueName target,
                                       Symbol label) const {
  if (!behaviour_.pop_from_backoff) return target == QueueName::Active;
  if (target == QueueName::Unschedulable) return false;
  if (info.queue != QueueName::Backoff) return true;
  // A pod in backoffQ has passed the gate, but some releases ask again if a plugin activates it.
  return label == kForceActivate.own_label && !behaviour_.activation_skips_pre_enqueue;
}

void SchedulingQueue::remove(Handle& handle, const Pod& pod) {
  handle.state.nominator.remove(pod.uid);
  if (queues_.find(pod.uid)) queues_.take(pod.uid);
}

bool SchedulingQueue::is_idle() const {
  return queues_.active_q().empty() && queues_.backoff_q().empty() &&
         queues_.error_backoff_q().empty();
}

}  // namespace schedscope
