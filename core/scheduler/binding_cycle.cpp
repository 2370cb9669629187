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

// Whether the next PreBind plugin may start while others still wait.
bool joins_the_waiting(Handle& handle, const Scheduler::Attempt& attempt, PluginIndex next) {
  const auto allows = [&](PluginIndex index) {
    const Plugin& plugin = attempt.info.profile->plugin(index);
    return plugin.pre_bind_pre_flight(handle, *attempt.assumed).allows_parallel;
  };
  return handle.behaviour().pre_binds_run_together && allows(next) &&
         allows(attempt.pre_bind_waits.back().plugin);
}

}  // namespace

void Scheduler::begin_binding_cycle(Handle& handle, Attempt& attempt) {
  if (attempt.permitted) {
    record_stage(handle, attempt, Stage::Assumed);
  } else {
    record_stage(handle, attempt, Stage::Waiting,
                 state_.waiting.entries().at(attempt.assumed->uid).plugins);
  }
  const bool made_a_call = nominate_for_expectation(handle, attempt);
  if (attempt.permitted) start_binding(handle, attempt, made_a_call ? kApiCallTime : 0);
}

// Until the binding, only the scheduler knows that the pod has a node. If that may take a while, it
// says so in the pod's status, or an autoscaler might remove that node or add another (KEP-5278).
bool Scheduler::nominate_for_expectation(Handle& handle, Attempt& attempt) {
  if (!state_.behaviour.nomination_for_expectation) return false;
  const Profile& profile = *attempt.info.profile;
  const Pod& pod = *attempt.assumed;
  const auto has_work = [&](PluginIndex index) {
    return profile.plugin(index).pre_bind_pre_flight(handle, pod).has_work;
  };
  const bool is_slow =
      attempt.was_held_at_permit || std::ranges::any_of(profile.at(Point::PreBind), has_work);
  if (!is_slow || pod.nominated_node == pod.node_name) return false;
  attempt.is_announced = !handle.api.patch_status(pod, {.nominated_node = pod.node_name});
  if (attempt.is_announced) handle.trace.add(NominateRecord{pod.key, pod.node_name, true});
  return true;
}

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
    // The members of a gang let each other go within their cycle, so nobody sees them wait.
    if (attempt.cycle_ended || attempt.assumed->spec->pod_group.empty()) {
      record_stage(handle, attempt, Stage::Allowed);
    }
    if (attempt.cycle_ended) start_binding(handle, attempt);
    return;
  }
  Failure failure{.is_error = released.status.is_error(), .point = "Permit"};
  if (failure.is_error) {
    failure.message = cat("waiting on permit for pod: ", released.status.message());
  } else {
    failure.message = fit_error(1, cat("1 ", released.status.message()));
    const auto plugin = attempt.info.profile->find(released.plugin);
    if (plugin) failure.rejectors.unschedulable.add(*plugin);
  }
  if (attempt.cycle_ended) {
    fail_binding(handle, attempt, failure);
  } else {
    attempt.failure = std::move(failure);
  }
}

void Scheduler::start_binding(Handle& handle, Attempt& attempt, Millis after) {
  if (state_.behaviour.flight_ends_before_pre_bind) queue_.done(attempt.assumed->uid);
  if (after == 0) {
    run_pre_bind_plugins(handle, PreBind{attempt.cycle});
  } else {
    attempt.pre_bind_timer = agenda_.add(handle.now + after, PreBind{attempt.cycle});
  }
}

bool Scheduler::call_pre_bind(Handle& handle, Attempt& attempt, PluginIndex index) {
  const Profile& profile = *attempt.info.profile;
  const Plugin& plugin = profile.plugin(index);
  const Millis waited = handle.now - attempt.waiting_since.value_or(handle.now);
  const auto [status, retry_in, awaited] = plugin.pre_bind(handle, *attempt.assumed, waited);
  if (status.code == Code::Wait) {
    if (waited == 0) record_stage(handle, attempt, Stage::PreBind, {plugin.name()}, awaited);
    attempt.waiting_since = handle.now - waited;
    attempt.pre_bind_waits.push_back({index, handle.now + std::max(retry_in, kApiCallTime)});
  } else if (!status.is_success()) {
    fail_binding(handle, attempt,
                 state_.behaviour.pre_bind_rejection_names_plugin
                     ? Failure::after_choice(profile, index, "PreBind", status)
                     : late_failure(profile, index, "PreBind", status));
    return false;
  }
  return true;
}

void Scheduler::cancel_pre_bind(Handle& handle, Uid pod, const Status& cause) {
  Attempt& attempt = attempts_.at(latest_cycles_.at(pod));
  agenda_.cancel(*attempt.pre_bind_timer);
  const auto& waits = attempt.pre_bind_waits;
  fail_binding(
      handle, attempt,
      waits.empty()
          ? Failure{.is_error = true, .message = cause.message(), .point = "PreBind"}
          : Failure::after_choice(*attempt.info.profile, waits[0].plugin, "PreBind", cause));
}

void Scheduler::run_pre_bind_plugins(Handle& handle, const PreBind& task) {
  Attempt& attempt = attempts_.at(task.cycle);
  auto& waits = attempt.pre_bind_waits;
  attempt.pre_bind_timer.reset();
  for (const Attempt::PreBindWait& wait : std::exchange(waits, {})) {
    if (wait.next_call > handle.now) {
      waits.push_back(wait);
    } else if (!call_pre_bind(handle, attempt, wait.plugin)) {
      return;
    }
  }
  const auto& plugins = attempt.info.profile->at(Point::PreBind);
  while (attempt.pre_binds_started < plugins.size()) {
    const PluginIndex next = plugins[attempt.pre_binds_started];
    if (waits.empty()) {
      attempt.waiting_since.reset();
    } else if (!joins_the_waiting(handle, attempt, next)) {
      break;
    }
    ++attempt.pre_binds_started;
    if (!call_pre_bind(handle, attempt, next)) return;
  }
  if (!waits.empty()) {
    const Millis due = std::ranges::min(waits, {}, &Attempt::PreBindWait::next_call).next_call;
    attempt.pre_bind_timer = agenda_.add(due, task);
    return;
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
  if (status.code == Code::Wait && task.tries < std::ssize(kRetryPauses)) {
    const Millis pause = kRetryPauses.at(task.tries);
    handle.trace.add(NoticeRecord{Reason("Fault.BindRetried")
                                      .with("error", status.message())
                                      .with("pause", format_duration(pause)),
                                  pod.key});
    agenda_.add_last(handle.now + pause + kApiCallTime, Bind{task.cycle, task.tries + 1});
    return;
  }
  if (!status.is_success()) {
    fail_binding(handle, attempt, late_failure(profile, binder, "Bind", status));
    return;
  }

  if (const PodRef stored = handle.objects.find<Pod>(pod.key);
      stored && stored->is_finished() && state_.cache.is_assumed(pod.uid)) {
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
  // One that left the cache early still gives up what was reserved for it.
  const bool has_left =
      state_.behaviour.assumed_pod_leaves_at_once && !state_.cache.find_pod(assumed->uid);
  const bool frees_a_place = has_left || state_.cache.is_assumed(assumed->uid);
  unassume(handle, attempt);
  note_change_for_groups({assumed, nullptr}, handle.now);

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
