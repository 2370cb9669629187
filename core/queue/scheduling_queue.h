#pragma once

#include <functional>
#include <memory>

#include "queue/hearing.h"
#include "queue/pod_queues.h"

namespace schedscope {

// Limits an event to some of the parked pods.
struct Audience {
  // Why the pod is left out, or nothing if it is in.
  std::function<std::optional<std::string>(const QueuedPodInfo&)> excludes;
  WakeReason reason = WakeReason::NotAddressed;
};

// Decides when each pending pod is tried: moves pods between activeQ, backoffQ and the
// unschedulable pool as attempts fail, events arrive and time passes.
class SchedulingQueue {
 public:
  SchedulingQueue(std::shared_ptr<const SchedulerConfig> config, const Behaviour& behaviour);

  // Pods without a node.
  void add(Handle& handle, const PodRef& pod);
  void update(Handle& handle, const PodRef& before, const PodRef& after);
  void remove(Handle& handle, const Pod& pod);

  bool can_pop() const;
  // The pod is in flight until add_failed or done.
  QueuedPodInfo pop(Handle& handle);
  // `info` has the latest version of the pod, and the rejectors of the attempt.
  void add_failed(Handle& handle, QueuedPodInfo info);
  void done(Uid pod) { in_flight_.land(pod); }

  // Wakes the parked pods that the event may help.
  void move(Handle& handle, const Occurrence& occurrence, const Audience& audience = {});
  // To activeQ, whatever its backoff.
  void activate(Handle& handle, const PodRef& pod);

  // When a flush will next find something to do.
  std::optional<Millis> next_flush(Millis now) const;
  void flush(Handle& handle);
  // When the five-minute flush will reach a parked pod, if it ever will.
  std::optional<Millis> timeout_of(const QueuedPodInfo& info, Millis now) const;

  // Nothing is active or backing off.
  bool is_idle() const;
  std::int64_t cycle() const { return cycle_; }
  const PodQueues& queues() const { return queues_; }
  const InFlight& in_flight() const { return in_flight_; }
  void add_gauges(Metrics& metrics) const;

 private:
  void add_new(Handle& handle, const PodRef& pod, Symbol label);
  void update_parked(Handle& handle, const PodRef& before, const PodRef& after);
  Strategy replay_missed_events(Handle& handle, const QueuedPodInfo& info);
  std::vector<Uid> parked_pods_for(const Hearing& hearing) const;
  void flush_backoff(Handle& handle);
  void record(Handle& handle, Hearing& hearing, bool kept);

  QueueName destination(const QueuedPodInfo& info, Strategy strategy, Millis now) const;
  void wake(Handle& handle, Uid pod, Strategy strategy, Symbol label);
  // Sends a pod that is in no queue to `target`, or to the pool if PreEnqueue gates it.
  void send(Handle& handle, QueuedPodInfo info, QueueName target, Symbol label);

  std::shared_ptr<const SchedulerConfig> config_;
  Behaviour behaviour_;
  PodQueues queues_;
  InFlight in_flight_;
  std::uint64_t sequence_ = 0;
  std::int64_t cycle_ = 0;
  // With hints off, the last cycle during which an event of interest arrived.
  std::int64_t move_request_cycle_ = -1;
  Millis last_pool_flush_ = -1;
};

}  // namespace schedscope
