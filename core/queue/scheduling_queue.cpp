#include "queue/scheduling_queue.h"

#include "api/update_events.h"
#include "base/sort.h"

namespace schedscope {
namespace {

const Symbol kPodAddLabel{"UnschedulablePodAdd"};
const Symbol kPodUpdateLabel{"UnschedulablePodUpdate"};
const Symbol kAttemptFailureLabel{"ScheduleAttemptFailure"};
const Symbol kBackoffCompleteLabel{"BackoffComplete"};
const Symbol kPopFromBackoffLabel{"PopFromBackoffQ"};

constexpr Millis kLongestInPool = 5 * kMinute;
constexpr Millis kPoolFlushPeriod = 30 * kSecond;

Symbol metric_label(QueueName queue) {
  static const std::array kLabels{Symbol("active"), Symbol("backoff"), Symbol("unschedulable"),
                                  Symbol("gated")};
  return kLabels.at(static_cast<std::size_t>(queue));
}

void run_pre_enqueue(Handle& handle, QueuedPodInfo& info) {
  const auto gates = [&](PluginIndex index) {
    const Status status = info.profile->plugin(index).pre_enqueue(handle, *info.pod);
    if (status.is_success()) return false;
    info.gated_by = index;
    info.gate_message = status.message();
    info.rejectors.unschedulable.add(index);
    return true;
  };
  const auto earlier_gate = std::exchange(info.gated_by, std::nullopt);
  if (handle.behaviour().gate_filters_events && earlier_gate && gates(*earlier_gate)) return;
  if (std::ranges::none_of(info.profile->at(Point::PreEnqueue), gates)) info.gate_message.clear();
}

// The same for all pods of a group.
std::optional<WakeReason> why_unconcerned(const Hearing& hearing, const QueuedPodInfo& info) {
  if (!hearing.is_of_interest()) return WakeReason::NoSubscriber;
  if (!hearing.passes_gate(info)) return WakeReason::Gated;
  if (!hearing.may_concern(info)) return WakeReason::OtherSubscribers;
  return std::nullopt;
}

}  // namespace

SchedulingQueue::SchedulingQueue(std::shared_ptr<const SchedulerConfig> config,
                                 const Behaviour& behaviour)
    : config_(std::move(config)),
      behaviour_(behaviour),
      queues_(Backoff(*config_, behaviour), behaviour) {}

void SchedulingQueue::add(Handle& handle, const PodRef& pod) { add_new(handle, pod, kPodAddLabel); }

void SchedulingQueue::add_new(Handle& handle, const PodRef& pod, Symbol label) {
  QueuedPodInfo info{.pod = pod,
                     .profile = config_->profile_for(*pod),
                     .timestamp = handle.now,
                     .sequence = ++sequence_};
  send(handle, std::move(info), QueueName::Active, label);
  if (!pod->nominated_node.empty() && !queues_.at(pod->uid).is_parked()) {
    handle.state.nominator.set(pod, pod->nominated_node);
  }
}

void SchedulingQueue::update(Handle& handle, const PodRef& before, const PodRef& after) {
  if (in_flight_.has(after->uid)) {
    for (const ClusterEvent& event : pod_update_events(*before, *after, behaviour_)) {
      const Occurrence occurrence{event, {before, after}};
      in_flight_.keep(occurrence);
      Hearing hearing(handle, *config_, occurrence);
      if (before->edits != after->edits) record(handle, hearing, true);
    }
    return;
  }
  const QueuedPodInfo* info = queues_.find(after->uid);
  if (!info) {
    add_new(handle, after, kPodUpdateLabel);
    return;
  }
  queues_.replace(after);
  // A nomination that the status does not show yet outlives unrelated updates.
  Nominator& nominator = handle.state.nominator;
  const bool unstated = before->nominated_node.empty() && after->nominated_node.empty();
  nominator.set(after, unstated ? nominator.node_of(after->uid) : after->nominated_node);
  if (info->is_parked()) update_parked(handle, before, after);
}

void SchedulingQueue::update_parked(Handle& handle, const PodRef& before, const PodRef& after) {
  const QueuedPodInfo& info = queues_.at(after->uid);
  const bool edited =
      before->edits != after->edits || before->generated_claims != after->generated_claims;
  if (!behaviour_.queueing_hints) {
    if (!edited) return;
    const Occurrence occurrence{{resource::kUnschedulablePod, action::kUpdatePodOther},
                                {before, after}};
    Hearing hearing(handle, *config_, occurrence);
    hearing.note(info, WakeReason::HintsOff, "any edit of a waiting pod requeues it");
    record(handle, hearing, false);
    const bool backing_off = queues_.backoff().is_backing_off(info, handle.now);
    wake(handle, after->uid, Strategy::AfterBackoff,
         backing_off ? kPodUpdateLabel : kBackoffCompleteLabel);
    return;
  }
  for (const ClusterEvent& event : pod_update_events(*before, *after, behaviour_)) {
    const Occurrence occurrence{event, {before, after}};
    Hearing hearing(handle, *config_, occurrence);
    const Strategy strategy = hearing.judge(queues_.at(after->uid));
    // The scheduler's own status patch follows every failure; it is news only if it wakes the pod.
    if (edited || strategy != Strategy::Skip) record(handle, hearing, false);
    wake(handle, after->uid, strategy, hearing.label());
    if (!queues_.at(after->uid).is_parked()) return;
  }
}

void SchedulingQueue::remove(Handle& handle, const Pod& pod) {
  handle.state.nominator.remove(pod.uid);
  if (queues_.find(pod.uid)) queues_.take(pod.uid);
}

bool SchedulingQueue::can_pop() const {
  return !queues_.active().empty() ||
         (behaviour_.pop_from_backoff && !queues_.backing_off().empty());
}

QueuedPodInfo SchedulingQueue::pop(Handle& handle) {
  const bool early = queues_.active().empty();
  QueuedPodInfo info =
      queues_.take((early ? queues_.backing_off() : queues_.active()).begin()->pod);
  if (early) {
    handle.state.metrics.observe(Metric::QueueIncomingPods,
                                 {metric_label(QueueName::Active), kPopFromBackoffLabel}, 1);
  }
  ++cycle_;
  ++info.attempts;
  if (handle.state.tally.is_kept) ++handle.state.tally.pods[info.pod->uid].attempts;
  info.rejectors = {};
  if (behaviour_.queueing_hints) in_flight_.take_off(info.pod);
  return info;
}

void SchedulingQueue::add_failed(Handle& handle, QueuedPodInfo info) {
  const Uid pod = info.pod->uid;
  if (!queues_.find(pod)) {
    info.timestamp = handle.now;
    info.sequence = ++sequence_;
    const bool blameless = info.rejectors.all().empty();
    info.consecutive_errors = blameless ? info.consecutive_errors + 1 : 0;
    info.unschedulable_count += blameless ? 0 : 1;

    Strategy strategy = Strategy::AfterBackoff;
    if (!blameless && behaviour_.queueing_hints) {
      strategy = replay_missed_events(handle, info);
    } else if (!blameless && move_request_cycle_ < cycle_) {
      strategy = Strategy::Skip;
    } else if (!blameless) {
      handle.trace.add(NoticeRecord{
          Reason::verbatim(
              "An event arrived during the attempt. With hints off, any event earns a retry."),
          info.pod->key});
    }
    const QueueName target = destination(info, strategy, handle.now);
    send(handle, std::move(info), target, kAttemptFailureLabel);
  }
  done(pod);
}

Strategy SchedulingQueue::replay_missed_events(Handle& handle, const QueuedPodInfo& info) {
  const Strategy best =
      info.rejectors.pending.empty() ? Strategy::AfterBackoff : Strategy::Immediately;
  Strategy strategy = Strategy::Skip;
  for (const Occurrence& occurrence : in_flight_.missed_by(info.pod->uid)) {
    Hearing hearing(handle, *config_, occurrence);
    strategy = std::max(strategy, hearing.judge(info));
    if (hearing.wants_answers()) {
      EventRecord replay = hearing.take_record();
      replay.replayed = true;
      handle.trace.add(std::move(replay));
    }
    if (strategy == best) break;
  }
  return strategy;
}

void SchedulingQueue::move(Handle& handle, const Occurrence& occurrence, const Audience& audience) {
  Hearing hearing(handle, *config_, occurrence);
  std::vector<std::pair<Uid, Strategy>> woken;
  for (const Uid pod : parked_pods_for(hearing)) {
    const QueuedPodInfo& info = queues_.at(pod);
    // Unless the trace wants every answer, only pods whose group is concerned are listed.
    if (const auto why = hearing.wants_answers() ? why_unconcerned(hearing, info) : std::nullopt) {
      hearing.note(info, *why);
    } else if (auto excuse = audience.excludes ? audience.excludes(info) : std::nullopt) {
      hearing.note(info, audience.reason, std::move(*excuse));
    } else if (const Strategy strategy = hearing.judge(info); strategy != Strategy::Skip) {
      woken.emplace_back(pod, strategy);
    }
  }
  record(handle, hearing, hearing.is_of_interest());
  for (const auto& [pod, strategy] : woken) wake(handle, pod, strategy, hearing.label());
  if (hearing.is_of_interest()) {
    move_request_cycle_ = cycle_;
    in_flight_.keep(occurrence);
  }
}

// Those that the event might wake, oldest first; or all of them, if the trace wants each answer.
std::vector<Uid> SchedulingQueue::parked_pods_for(const Hearing& hearing) const {
  std::vector<std::pair<std::uint64_t, Uid>> found;
  for (const auto& [group, members] : queues_.pool()) {
    const QueuedPodInfo& sample = queues_.at(members.begin()->second);
    if (hearing.wants_answers() || !why_unconcerned(hearing, sample)) {
      for (const auto& member : members) found.emplace_back(member);
    }
  }
  sort_stably(found);
  std::vector<Uid> pods;
  pods.reserve(found.size());
  for (const auto& [sequence, pod] : found) pods.push_back(pod);
  return pods;
}

void SchedulingQueue::activate(Handle& handle, const PodRef& pod) {
  const QueuedPodInfo* info = queues_.find(pod->uid);
  if (!info) {
    // It is in mid-attempt, so leave word for when that ends.
    move_request_cycle_ = cycle_;
    if (in_flight_.has(pod->uid)) in_flight_.keep({kForceActivate, {nullptr, pod}});
  } else if (info->queue != QueueName::Active) {
    wake(handle, pod->uid, Strategy::Immediately, kForceActivate.own_label);
  }
}

std::optional<Millis> SchedulingQueue::next_flush(Millis now) const {
  std::optional<Millis> next;
  for (const auto* line : {&queues_.backing_off(), &queues_.backing_off_errors()}) {
    if (line->empty()) continue;
    const Millis due = queues_.backoff().flushed_at(queues_.at(line->begin()->pod));
    next = earlier(next, std::max(due, round_up(now, kSecond)));
  }
  for (const auto& [group, members] : queues_.pool()) {
    next = earlier(next, timeout_of(queues_.at(members.begin()->second), now));
  }
  return next;
}

std::optional<Millis> SchedulingQueue::timeout_of(const QueuedPodInfo& info, Millis now) const {
  if (!gate_admits(info, kUnschedulableTimeout, behaviour_)) return std::nullopt;
  return round_up(std::max({info.timestamp + kLongestInPool + 1, last_pool_flush_ + 1, now}),
                  kPoolFlushPeriod);
}

void SchedulingQueue::flush(Handle& handle) {
  flush_backoff(handle);
  if (next_flush(handle.now) != handle.now) return;
  last_pool_flush_ = handle.now;
  const auto too_recent = [&](const QueuedPodInfo& info) -> std::optional<std::string> {
    if (handle.now - info.timestamp > kLongestInPool) return std::nullopt;
    return "it has not waited five minutes yet";
  };
  move(handle, {kUnschedulableTimeout}, {too_recent});
}

void SchedulingQueue::flush_backoff(Handle& handle) {
  for (const auto* line : {&queues_.backing_off(), &queues_.backing_off_errors()}) {
    while (!line->empty() &&
           !queues_.backoff().is_backing_off(queues_.at(line->begin()->pod), handle.now)) {
      send(handle, queues_.take(line->begin()->pod), QueueName::Active, kBackoffCompleteLabel);
    }
  }
}

bool SchedulingQueue::is_idle() const {
  return queues_.active().empty() && queues_.backing_off().empty() &&
         queues_.backing_off_errors().empty();
}

void SchedulingQueue::add_gauges(Metrics& metrics) const {
  for (const QueueName queue :
       {QueueName::Active, QueueName::Backoff, QueueName::Unschedulable, QueueName::Gated}) {
    metrics.observe(Metric::PendingPods, {metric_label(queue)}, 0);
  }
  for (const QueuedPodInfo* info : queues_.all()) {
    metrics.observe(Metric::PendingPods, {metric_label(info->queue)}, 1);
    for (const Symbol plugin : info->profile->names(info->rejectors.all())) {
      metrics.observe(Metric::UnschedulablePods, {plugin, info->profile->name}, 1);
    }
  }
  if (!behaviour_.queueing_hints) return;
  metrics.observe(Metric::InFlightEvents, {Symbol("PodPopped")}, std::ssize(in_flight_.flights()));
  for (const Occurrence& kept : in_flight_.events()) {
    metrics.observe(Metric::InFlightEvents, {kept.event.label(behaviour_)}, 1);
  }
}

void SchedulingQueue::record(Handle& handle, Hearing& hearing, bool kept) {
  if (!handle.trace.enabled()) return;
  EventRecord event = hearing.take_record();
  if (kept && hearing.wants_answers()) {
    for (const auto& flight : in_flight_.flights()) event.kept_for.push_back(flight.pod->key);
  }
  handle.trace.add(std::move(event));
}

QueueName SchedulingQueue::destination(const QueuedPodInfo& info, Strategy strategy,
                                       Millis now) const {
  if (strategy == Strategy::Skip) return QueueName::Unschedulable;
  const bool waits =
      strategy == Strategy::AfterBackoff && queues_.backoff().is_backing_off(info, now);
  return waits ? QueueName::Backoff : QueueName::Active;
}

void SchedulingQueue::wake(Handle& handle, Uid pod, Strategy strategy, Symbol label) {
  if (strategy == Strategy::Skip) return;
  const QueueName target = destination(queues_.at(pod), strategy, handle.now);
  send(handle, queues_.take(pod), target, label);
}

void SchedulingQueue::send(Handle& handle, QueuedPodInfo info, QueueName target, Symbol label) {
  // Where pods can be popped from backoffQ, the gate stands before it instead of after it.
  const bool meets_gate = behaviour_.pop_from_backoff ? target != QueueName::Unschedulable &&
                                                            info.queue != QueueName::Backoff
                                                      : target == QueueName::Active;
  const bool was_parked = info.is_parked();
  if (meets_gate) {
    run_pre_enqueue(handle, info);
  } else {
    info.gated_by.reset();
  }
  info.queue = info.gated_by ? QueueName::Gated : target;
  if (!info.is_parked() && !info.first_admitted) info.first_admitted = handle.now;

  if (!was_parked || !info.is_parked()) {
    const QueueName counted = info.is_parked() ? QueueName::Unschedulable : info.queue;
    handle.state.metrics.observe(Metric::QueueIncomingPods, {metric_label(counted), label}, 1);
  }
  if (was_parked && !info.is_parked() && handle.state.tally.is_kept) {
    handle.state.tally.pods[info.pod->uid].woken_by.push_back(label);
  }
  if (handle.trace.enabled()) {
    MoveRecord move{info.pod->key, label, info.queue};
    move.is_requeue = was_parked && !info.is_parked() && info.attempts > 0;
    if (info.queue == QueueName::Backoff) move.backoff_until = queues_.backoff().flushed_at(info);
    if (info.gated_by) {
      move.gated_by = info.profile->plugin(*info.gated_by).name();
      move.message = info.gate_message;
    }
    handle.trace.add(std::move(move));
  }
  queues_.put(std::move(info));
}

}  // namespace schedscope
