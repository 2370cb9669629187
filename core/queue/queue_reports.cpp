// What the queue tells the metrics, the trace and a scenario's expectations.

#include "queue/scheduling_queue.h"

namespace schedscope {
namespace {

Symbol metric_label(QueueName queue) {
  static const std::array kLabels{Symbol("active"), Symbol("backoff"), Symbol("unschedulable"),
                                  Symbol("gated")};
  return kLabels.at(static_cast<std::size_t>(queue));
}

}  // namespace

void SchedulingQueue::report_pop(Handle& handle, const QueuedPodInfo& info) const {
  static const Symbol kPopFromBackoff{"PopFromBackoffQ"};
  if (info.queue == QueueName::Backoff) {
    handle.state.metrics.observe(Metric::QueueIncomingPods,
                                 {metric_label(QueueName::Active), kPopFromBackoff}, 1);
  }
  AttemptLog& log = handle.state.attempt_log;
  if (log.is_kept) ++log.pods[info.pod->uid].attempts;
}

SchedulingQueue::Departure::Departure(const QueuedPodInfo& info)
    : was_unschedulable(info.is_in_unschedulable_pods()) {
  if (info.gated_by && !info.pod->spec->pod_group.empty()) member_gate = info.gate_message;
}

void SchedulingQueue::report_enqueue(Handle& handle, const QueuedPodInfo& info,
                                     const Departure& from, Symbol label) const {
  // Each new member has all the others asked again. Telling that would swamp the trace.
  if (from.member_gate == info.gate_message) return;

  const bool is_unschedulable = info.is_in_unschedulable_pods();
  if (!from.was_unschedulable || !is_unschedulable) {
    const QueueName counted = is_unschedulable ? QueueName::Unschedulable : info.queue;
    handle.state.metrics.observe(Metric::QueueIncomingPods, {metric_label(counted), label}, 1);
  }
  const bool is_woken = from.was_unschedulable && !is_unschedulable;
  AttemptLog& log = handle.state.attempt_log;
  if (is_woken && log.is_kept) log.pods[info.pod->uid].woken_by.push_back(label);

  if (!handle.trace.enabled()) return;
  EnqueueRecord record{info.pod->key, label, info.queue, is_woken && info.attempts > 0};
  if (info.queue == QueueName::Backoff) record.backoff_until = queues_.backoff().flushed_at(info);
  if (info.gated_by) {
    record.gated_by = info.profile->plugin(*info.gated_by).name();
    record.message = info.gate_message;
  }
  handle.trace.add(std::move(record));
}

void SchedulingQueue::report_event(Handle& handle, EventHints& hints,
                                   bool is_kept_in_flight) const {
  if (!handle.trace.enabled()) return;
  EventRecord record = hints.take_record();
  if (is_kept_in_flight && hints.records_answers()) {
    for (const auto& each : in_flight_.pods()) record.kept_for.push_back(each.pod->key);
  }
  handle.trace.add(std::move(record));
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
  metrics.observe(Metric::InFlightEvents, {Symbol("PodPopped")}, std::ssize(in_flight_.pods()));
  for (const EventWithObjects& kept : in_flight_.events()) {
    metrics.observe(Metric::InFlightEvents, {kept.event.label(behaviour_)}, 1);
  }
}

}  // namespace schedscope
