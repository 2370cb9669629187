// From popping a pod to the end of its cycle. One runs at a time.

#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

constexpr Millis kLongestPermitWait = 15 * kMinute;

Symbol nominated_node_of(const Failure& failure) {
  return failure.nominated_node.value_or(Symbol());
}

}  // namespace

void Scheduler::schedule_one(Handle& handle) {
  QueuedPodInfo info = queue_.pop(handle);
  const PodRef pod = info.pod;
  Attempt* const attempt = begin_attempt(handle, std::move(info), queue_.cycle());
  if (!attempt) return;

  state_.cache.take_snapshot();
  AttemptRecord record;
  if (handle.trace.enabled()) record = attempt->begin_record(handle.cache().nodes().size());
  if (handle.trace.detailed()) record.detail.emplace();
  Cycle cycle(handle, *attempt->info.profile, *pod, record.detail ? &*record.detail : nullptr);
  cycle.number = attempt->cycle;

  Decision decision = schedule_pod(cycle, next_start_node_index_);
  attempt->failure = std::move(decision.failure);
  if (!attempt->failure) take_node(cycle, *attempt, decision.node);

  if (handle.trace.enabled()) {
    record.chosen = decision.node;
    attempt->end_record(record);
    handle.trace.add(std::move(record));
  }
  // All of the above took no simulated time. end_cycle acts on it after the cycle's length.
  Millis length = cycle_time(handle, *pod);
  const std::optional<Failure>& failure = attempt->failure;
  if (failure && !failure->victims.empty() && !state_.behaviour.async_preemption) {
    length += start_eviction(handle, {pod, nominated_node_of(*failure), failure->victims});
  }
  in_cycle_ = true;
  agenda_.add(handle.now + length, EndCycle{attempt->cycle});
}

Scheduler::Attempt* Scheduler::begin_attempt(Handle& handle, QueuedPodInfo info,
                                             std::int64_t cycle) {
  const Pod& pod = *info.pod;
  if (pod.is_terminating()) {
    const std::string message = cat("skip schedule deleting pod: ", pod.key);
    handle.trace.add(KubernetesEvent{"Warning", "FailedScheduling", pod.key, message});
    handle.trace.add(NoticeRecord{Reason("Scheduler.PodTerminating"), pod.key});
  }
  if (pod.is_terminating() || state_.cache.is_assumed(pod.uid)) {
    queue_.done(pod.uid);
    return nullptr;
  }
  latest_cycles_[pod.uid] = cycle;
  return &(attempts_[cycle] = {std::move(info), cycle, handle.now});
}

// Assume, Reserve and Permit. If one of them refuses, the attempt has failed.
void Scheduler::take_node(Cycle& cycle, Attempt& attempt, Symbol node) {
  attempt.assumed = assume(cycle.handle, cycle.pod, node);
  attempt.failure = run_reserve_plugins(cycle, *attempt.assumed);
  if (!attempt.failure) attempt.failure = run_permit_plugins(cycle, attempt);
  if (attempt.failure) unassume(cycle.handle, attempt);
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

Millis Scheduler::cycle_time(Handle& handle, const Pod& pod) {
  const Millis length = delay(handle, Fault::Kind::SlowCycle, pod, kCycleTime);
  state_.metrics.observe(Metric::AlgorithmDuration, {}, length);
  return length;
}

void Scheduler::end_cycle(Handle& handle, const EndCycle& task) {
  Attempt& attempt = attempts_.at(task.cycle);
  std::optional<Eviction> eviction;
  if (attempt.failure && !attempt.failure->victims.empty() && state_.behaviour.async_preemption) {
    eviction = {attempt.info.pod, nominated_node_of(*attempt.failure), attempt.failure->victims};
    gate_preemptor(*eviction);
  }
  // The next cycle waits for the status patch, unless that is sent in the background.
  in_cycle_ = end_attempt(handle, attempt, !state_.behaviour.async_api_calls);
  if (eviction) start_eviction(handle, std::move(*eviction));
}

bool Scheduler::end_attempt(Handle& handle, Attempt& attempt, bool may_wait) {
  attempt.cycle_ended = true;
  if (!attempt.failure) {
    begin_binding_cycle(handle, attempt);
    return false;
  }
  const Failure failure = std::move(*attempt.failure);
  if (attempt.assumed) {
    fail_binding(handle, attempt, failure);  // It was rejected at Permit before its cycle ended.
    return false;
  }
  return handle_scheduling_failure(handle, attempt, failure, may_wait) && may_wait;
}

AttemptRecord Scheduler::Attempt::begin_record(std::size_t node_count) const {
  return {info.pod->key, cycle, info.attempts, info.profile->name, info.queue, node_count};
}

void Scheduler::Attempt::end_record(AttemptRecord& record) const {
  if (!failure) return;
  record.message = failure->message;
  record.failed_at = failure->point;
  record.rejected_by = info.profile->names(failure->rejectors.all());
}

}  // namespace schedscope
