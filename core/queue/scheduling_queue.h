#pragma once

#include <functional>
#include <memory>

#include "queue/event_hints.h"
#include "queue/pod_queues.h"

namespace schedscope {

// Keeps an event from some of the unschedulable pods, before any hint is asked.
struct PreCheck {
  // Why the pod is left out, or no reason if it is in.
  std::function<Reason(const QueuedPodInfo&)> excludes;
  WakeReason shown_as = WakeReason::NotAddressed;
};

// Decides when each pending pod is tried. A pod waits in one of three places:
//
//   activeQ             Ready to be tried, highest priority first.
//   backoffQ            Worth trying, but it failed a moment ago, and others get their turn first.
//   unschedulable pods  It failed, and nothing has happened since that could change the answer.
//
//   new pod             ──► activeQ
//   activeQ             ──► an attempt. So does backoffQ, while activeQ is empty.
//   a failed attempt    ──► unschedulable pods; or backoffQ, after an error or a missed event.
//   unschedulable pods  ──► backoffQ, on an event that a hint accepts, or after five minutes.
//   backoffQ            ──► activeQ, when its backoff ends. A pod with none left goes straight on.
//
// A pod that a PreEnqueue plugin holds back is "gated", and waits among the unschedulable pods.
//
// `Behaviour` has a flag for each way in which releases differ. `Handle` leads to the clock, the
// trace and the rest of the scheduler.
class SchedulingQueue {
 public:
  SchedulingQueue(std::shared_ptr<const SchedulerConfig> config, const Behaviour& behaviour);

  // --- A pod's way through, in scheduling_queue.cpp

  void add(Handle& handle, const PodRef& pod);
  bool can_pop() const;
  QueuedPodInfo pop(Handle& handle) { return pop(handle, next_to_pop()); }
  // The attempt failed. `info` has the latest version of the pod, and the attempt's rejectors.
  void add_unschedulable_if_not_present(Handle& handle, QueuedPodInfo info);
  // The attempt is over, and its pod needs no more events.
  void done(Uid pod) { in_flight_.remove_pod(pod); }
  void remove(Handle& handle, const Pod& pod);

  // --- What wakes a pod, in requeueing.cpp

  // Something happened in the cluster.
  void move_all_to_active_or_backoff_queue(Handle& handle, const EventWithObjects& event,
                                           const PreCheck& pre_check = {});
  // The pod itself changed.
  void update(Handle& handle, const PodRef& before, const PodRef& after);
  // A plugin wants it tried now, whatever its backoff.
  void activate(Handle& handle, const PodRef& pod);
  // Time has passed.
  void flush(Handle& handle);
  // When a flush will next find something to do.
  std::optional<Millis> next_flush(Millis now) const;
  // When the five-minute flush will reach an unschedulable pod, if it ever will.
  std::optional<Millis> timeout_of(const QueuedPodInfo& info, Millis now) const;

  // --- Pod groups, in group_queueing.cpp. `group` is the key of one.

  // That of the pod that is next to be popped, if it has one.
  Symbol next_group() const {
    return behaviour_.pod_groups ? queues_.at(next_to_pop()).pod->spec->pod_group : Symbol();
  }
  // Pops every member that is not gated, wherever it waits, in the order of queued_members.
  std::vector<QueuedPodInfo> pop_group(Handle& handle, Symbol group);
  // In the order in which the group's cycle tries them.
  std::vector<const QueuedPodInfo*> queued_members(const SharedState& state, Symbol group) const;
  static bool would_be_gated(Handle& handle, QueuedPodInfo info);
  // Keeps the members in backoffQ from being popped or flushed. False if it has none.
  bool rest_group(const SharedState& state, Symbol group);
  // Their backoff counts from `last_failure`, if that is given.
  void resume_group(const SharedState& state, Symbol group, std::optional<Millis> last_failure);

  // --- Looking

  // Nothing is active or backing off.
  bool is_idle() const;
  std::int64_t cycle() const { return cycle_; }
  const PodQueues& queues() const { return queues_; }
  const InFlight& in_flight() const { return in_flight_; }
  void add_gauges(Metrics& metrics) const;

 private:
  // `label` names the cause of a move, as in the real scheduler's logs and metrics.

  // scheduling_queue.cpp
  void add_new(Handle& handle, const PodRef& pod, Symbol label);
  Uid next_to_pop() const;
  QueuedPodInfo pop(Handle& handle, Uid pod);
  static void run_pre_enqueue_plugins(Handle& handle, QueuedPodInfo& info);
  QueueingStrategy strategy_after_failure(Handle& handle, const QueuedPodInfo& info);
  QueueName queue_for(const QueuedPodInfo& info, QueueingStrategy strategy, Millis now) const;
  void enqueue(Handle& handle, QueuedPodInfo info, QueueName target, Symbol label);
  bool runs_pre_enqueue(const QueuedPodInfo& info, QueueName target, Symbol label) const;

  // requeueing.cpp
  void requeue_pod_with_queueing_strategy(Handle& handle, Uid pod, QueueingStrategy strategy,
                                          Symbol label);
  std::vector<Uid> unschedulable_pods_to_ask(const EventHints& hints) const;
  void update_unschedulable(Handle& handle, const PodRef& before, const PodRef& after);
  void flush_backoff_q_completed(Handle& handle);
  void flush_unschedulable_pods_leftover(Handle& handle);

  // group_queueing.cpp
  bool gate_whole_group(Handle& handle, Symbol group);

  // queue_reports.cpp: metrics and the trace. Nothing there decides anything.
  void report_pop(Handle& handle, const QueuedPodInfo& info) const;
  struct Departure {
    explicit Departure(const QueuedPodInfo& info);
    bool was_unschedulable;
    std::optional<std::string> member_gate;  // What gated it, if it is a member of a group.
  };
  void report_enqueue(Handle& handle, const QueuedPodInfo& info, const Departure& from,
                      Symbol label) const;
  void report_event(Handle& handle, EventHints& hints, bool is_kept_in_flight) const;

  std::shared_ptr<const SchedulerConfig> config_;
  Behaviour behaviour_;
  PodQueues queues_;
  InFlight in_flight_;
  std::uint64_t sequence_ = 0;
  std::int64_t cycle_ = 0;
  // With hints off, the last cycle during which an event of interest arrived.
  std::int64_t move_request_cycle_ = -1;
  Millis last_leftover_flush_ = -1;
};

}  // namespace schedscope
