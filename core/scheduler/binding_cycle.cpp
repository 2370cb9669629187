// From the wait at Permit to PostBind. Many run at once, beside the scheduling cycles.

#include "framework/diagnosis.h"
#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

using Stage = BindingRecord::Stage;

void record_stage(Handle& handle, const Scheduler::Attempt& attempt, Stage stage,
                  std::vector<Symbol> plugins = {}, Reason message = {},
                  std::string_view failed_at = {}) {
  if (!handle.trace.enabled()) return;
  const Pod& pod = *attempt.assumed;
  handle.trace.add(BindingRecord{pod.key, attempt.cycle, pod.node_name, stage, std::move(plugins),
                                 std::move(message), failed_at});
}

// A rejection this late blames no plugin, so the pod is retried after backoff.
Failure late_failure(const Profile& profile, PluginIndex plugin, std::string_view point,
                     const Status& status) {
  if (status.is_rejection()) return {.message = status.message(), .point = point};
  return Failure::after_choice(profile, plugin, point, status);
}

}  // namespace

void Scheduler::time_out_permit(Handle& /*handle*/, const PermitTimeout& task) {
  if (!state_.waiting.waits_for(task.pod, task.plugin)) return;
  state_.waiting.reject(task.pod, task.plugin,
                        cat("rejected due to timeout after waiting ", format_duration(task.timeout),
                            " at plugin ", task.plugin));
}

std::optional<Millis> Scheduler::permit_deadline(Uid pod) const {
  const Attempt* attempt = attempt_of(pod);
  if (!attempt) return std::nullopt;
  std::optional<Millis> deadline;
  for (const auto& [plugin, ticket] : attempt->permit_timers) {
    if (state_.waiting.waits_for(pod, plugin)) deadline = earlier(deadline, ticket.first);
  }
  return deadline;
}

void Scheduler::end_permit_wait(Handle& handle, const WaitingPods::Release& released) {
  Attempt& attempt = attempts_.at(latest_cycles_.at(released.pod));
  for (const auto& timer : std::exchange(attempt.permit_timers, {})) agenda_.cancel(timer.ticket);
  state_.metrics.observe(
      Metric::PermitWaitDuration, {Symbol(name_of(released.status.code))},
      handle.now - std::exchange(attempt.waiting_since, {}).value_or(handle.now));
  if (released.status.is_success()) {
    attempt.permitted = true;
    record_stage(handle, attempt, Stage::Allowed);
    if (attempt.cycle_ended) start_binding(handle, attempt);
    return;
  }
  Failure failure{.message = fit_error(1, cat("1 ", released.status.message())), .point = "Permit"};
  if (const auto plugin = attempt.info.profile->find(released.plugin)) {
    failure.rejectors.unschedulable.add(*plugin);
  }
  if (attempt.cycle_ended) {
    fail_binding(handle, attempt, failure);
  } else {
    attempt.failure = std::move(failure);
  }
}

void Scheduler::start_binding(Handle& handle, Attempt& attempt) {
  if (state_.behaviour.flight_ends_before_pre_bind) queue_.done(attempt.assumed->uid);
  run_pre_bind_plugins(handle, PreBind{attempt.cycle});
}

void Scheduler::run_pre_bind_plugins(Handle& handle, const PreBind& task) {
  Attempt& attempt = attempts_.at(task.cycle);
  const Profile& profile = *attempt.info.profile;
  const auto& plugins = profile.at(Point::PreBind);
  for (; attempt.pre_binds_done < plugins.size(); ++attempt.pre_binds_done) {
    const PluginIndex index = plugins[attempt.pre_binds_done];
    const Plugin& plugin = profile.plugin(index);
    const Millis since = attempt.waiting_since.value_or(handle.now);
    const auto [status, retry_in, awaited] =
        plugin.pre_bind(handle, *attempt.assumed, handle.now - since);
    if (status.code == Code::Wait) {
      if (!attempt.waiting_since) {
        record_stage(handle, attempt, Stage::PreBind, {plugin.name()}, awaited);
      }
      attempt.waiting_since = since;
      agenda_.add(handle.now + std::max(retry_in, kApiCallTime), task);
      return;
    }
    attempt.waiting_since.reset();
    if (!status.is_success()) {
      fail_binding(handle, attempt,
                   state_.behaviour.pre_bind_rejection_names_plugin
                       ? Failure::after_choice(profile, index, "PreBind", status)
                       : late_failure(profile, index, "PreBind", status));
      return;
    }
  }
  const Pod& pod = *attempt.assumed;
  queue_.done(pod.uid);
  bindings_land_at_ = handle.now + kBindTime;
  agenda_.add_last(handle.now + delay(handle, Fault::Kind::SlowBind, pod, kBindTime),
                   Bind{task.cycle});
}

void Scheduler::run_bind_plugins(Handle& handle, const Bind& task) {
  static const Symbol kScheduled{"scheduled"};
  Attempt& attempt = attempts_.at(task.cycle);
  const QueuedPodInfo& info = attempt.info;
  const Profile& profile = *info.profile;
  const Pod& pod = *attempt.assumed;
  Status status;
  PluginIndex binder = 0;
  for (const PluginIndex index : profile.at(Point::Bind)) {
    binder = index;
    status = profile.plugin(index).bind(handle, pod);
    if (status.code != Code::Skip) break;
  }
  if (!status.is_success()) {
    fail_binding(handle, attempt, late_failure(profile, binder, "Bind", status));
    return;
  }

  if (const PodRef stored = handle.objects.find<Pod>(pod.key); stored && stored->is_finished()) {
    handle.warnings.add(pod.title(), Reason("Scheduler.FinishedBeforeBinding"));
  }
  record_stage(handle, attempt, Stage::Bound);
  if (handle.trace.enabled()) {
    handle.trace.add(
        KubernetesEvent{"Normal", "Scheduled", pod.key,
                        cat("Successfully assigned ", pod.key, " to ", pod.node_name)});
  }
  count_attempt(attempt, kScheduled, handle.now);
  state_.metrics.observe(Metric::PodSchedulingAttempts, {}, info.attempts);
  state_.metrics.observe(Metric::PodSchedulingDuration,
                         {Symbol(info.attempts < 15 ? cat(info.attempts) : "15+")},
                         handle.now - info.first_admitted.value_or(attempt.started));
  for (const PluginIndex index : profile.at(Point::PostBind)) {
    profile.plugin(index).post_bind(handle, pod);
  }
  forget_attempt(task.cycle);
}

void Scheduler::fail_binding(Handle& handle, Attempt& attempt, const Failure& failure) {
  record_stage(handle, attempt, Stage::Failed, attempt.info.profile->names(failure.rejectors.all()),
               Reason::verbatim(failure.message), failure.point);
  const PodRef assumed = attempt.assumed;
  const bool frees_a_place = state_.cache.is_assumed(assumed->uid);
  unassume(handle, attempt);

  // Others may have been turned away for the room that it held. Its own departure must not wake a
  // rejected pod, or it would spin.
  const EventWithObjects departure{kAssignedPodDelete, {assumed, nullptr}};
  if (frees_a_place && failure.is_error)
    queue_.move_all_to_active_or_backoff_queue(handle, departure);
  handle_scheduling_failure(handle, attempt, failure, false);
  if (frees_a_place && !failure.is_error) {
    const auto itself = [&](const QueuedPodInfo& info) {
      return info.pod->uid == assumed->uid ? Reason("PreCheck.OwnDeparture") : Reason();
    };
    queue_.move_all_to_active_or_backoff_queue(handle, departure, {itself});
  }
}

}  // namespace schedscope
