// From popping a pod to the end of its cycle. One runs at a time.

#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

constexpr Millis kLongestPermitWait = 15 * kMinute;

AttemptRecord begin_record(const Scheduler::Attempt& attempt, const Handle& handle) {
  const QueuedPodInfo& info = attempt.info;
  AttemptRecord record{info.pod->key,      attempt.cycle, info.attempts,
                       info.profile->name, info.queue,    handle.cache().nodes().size()};
  if (handle.trace.detailed()) record.detail.emplace();
  return record;
}

}  // namespace

void Scheduler::schedule_one(Handle& handle) {
  QueuedPodInfo info = queue_.pop(handle);
  const PodRef pod = info.pod;
  if (pod->is_terminating()) {
    const std::string message = cat("skip schedule deleting pod: ", pod->key);
    handle.trace.add(KubernetesEvent{"Warning", "FailedScheduling", pod->key, message});
    handle.trace.add(NoticeRecord{Reason("Scheduler.PodTerminating"), pod->key});
  }
  if (pod->is_terminating() || state_.cache.is_assumed(pod->uid)) {
    queue_.done(pod->uid);
    return;
  }

  const std::int64_t number = queue_.cycle();
  latest_cycles_[pod->uid] = number;
  Attempt& attempt = attempts_[number] = {std::move(info), number, handle.now};
  const Profile& profile = *attempt.info.profile;
  state_.cache.take_snapshot();
  AttemptRecord record = handle.trace.enabled() ? begin_record(attempt, handle) : AttemptRecord();
  Cycle cycle(handle, profile, *pod, record.detail ? &*record.detail : nullptr);
  cycle.number = number;

  Decision decision = schedule_pod(cycle, next_start_node_index_);
  if (decision.failure) {
    attempt.failure = std::move(decision.failure);
  } else {
    attempt.assumed = assume(handle, *pod, decision.node);
    attempt.failure = run_reserve_plugins(cycle, *attempt.assumed);
    if (!attempt.failure) attempt.failure = run_permit_plugins(cycle, attempt);
    if (attempt.failure) unassume(handle, attempt);
  }

  if (handle.trace.enabled()) {
    record.chosen = decision.node;
    if (attempt.failure) {
      record.message = attempt.failure->message;
      record.failed_at = attempt.failure->point;
      record.rejected_by = profile.names(attempt.failure->rejectors.all());
    }
    handle.trace.add(std::move(record));
  }
  // All of the above took no simulated time. end_cycle acts on it after the cycle's length.
  Millis length = delay(handle, Fault::Kind::SlowCycle, *pod, kCycleTime);
  state_.metrics.observe(Metric::AlgorithmDuration, {}, length);
  if (attempt.failure && !attempt.failure->victims.empty() && !state_.behaviour.async_preemption) {
    length += start_eviction(handle, pod, *attempt.failure);
  }
  in_cycle_ = true;
  agenda_.add(handle.now + length, EndCycle{number});
}

// A plugin may hold the pod back from binding, for example until the rest of its gang has a place.
std::optional<Failure> Scheduler::run_permit_plugins(Cycle& cycle, Attempt& attempt) {
  const Profile& profile = cycle.profile;
  const Pod& pod = *attempt.assumed;
  std::vector<PermitTimeout> waits;
  for (const PluginIndex index : profile.at(Point::Permit)) {
    const Plugin& plugin = profile.plugin(index);
    const auto [status, timeout, awaited] = plugin.permit(cycle, pod);
    if (status.code == Code::Wait) {
      waits.push_back({pod.uid, plugin.name(), std::clamp<Millis>(timeout, 0, kLongestPermitWait)});
    } else if (!status.is_success()) {
      return Failure::after_choice(profile, index, "Permit", status);
    }
  }
  if (waits.empty()) return std::nullopt;
  std::vector<Symbol> plugins;
  for (const PermitTimeout& wait : waits) {
    plugins.push_back(wait.plugin);
    attempt.permit_timers.push_back(
        {wait.plugin, agenda_.add(cycle.handle.now + wait.timeout, wait)});
  }
  state_.waiting.hold(attempt.assumed, std::move(plugins));
  attempt.permitted = false;
  attempt.was_held_at_permit = true;
  attempt.waiting_since = cycle.handle.now;
  return std::nullopt;
}

void Scheduler::end_cycle(Handle& handle, const EndCycle& task) {
  Attempt& attempt = attempts_.at(task.cycle);
  attempt.cycle_ended = true;
  in_cycle_ = false;
  if (!attempt.failure) {
    begin_binding_cycle(handle, attempt);
    return;
  }
  const Failure failure = std::move(*attempt.failure);
  if (attempt.assumed) {
    fail_binding(handle, attempt, failure);  // It was rejected at Permit before its cycle ended.
    return;
  }
  const PodRef pod = attempt.info.pod;
  // The next cycle waits for the status patch, unless that is sent in the background.
  const bool waits = !state_.behaviour.async_api_calls;
  in_cycle_ = handle_scheduling_failure(handle, attempt, failure, waits) && waits;
  if (!failure.victims.empty() && state_.behaviour.async_preemption) {
    start_eviction(handle, pod, failure);
  }
}

}  // namespace schedscope
