#include "scheduler/scheduler.h"

namespace schedscope {

Scheduler::Scheduler(std::shared_ptr<const SchedulerConfig> config, const Behaviour& behaviour,
                     std::uint64_t seed)
    : config_(std::move(config)), queue_(config_, behaviour) {
  state_.behaviour = behaviour;
  state_.rng = Rng(seed);
}

std::optional<Millis> Scheduler::next_due(Millis now) const {
  const bool ready = !in_cycle_ && queue_.can_pop();
  if (ready && !queue_.queues().active_q().empty()) return now;
  const auto timer =
      earlier(earlier(agenda_.next_due(), queue_.next_flush(now)), next_group_review(now));
  // A binding that is about to land may wake more pods, which belong in the same round of retries.
  return ready ? earlier(timer, std::max(now, bindings_land_at_)) : timer;
}

void Scheduler::run_next(Handle& handle) {
  if (agenda_.next_due() == handle.now) {
    run_task(handle, agenda_.take_next());
  } else if (queue_.next_flush(handle.now) == handle.now) {
    queue_.flush(handle);
  } else if (next_group_review(handle.now) == handle.now) {
    review_resting_groups(handle);
  } else if (const Symbol group = queue_.next_group(); !group.empty()) {
    schedule_group(handle, group);
  } else {
    schedule_one(handle);
  }
}

void Scheduler::run_task(Handle& handle, const Task& task) {
  if (const auto* due = std::get_if<EndCycle>(&task)) end_cycle(handle, *due);
  if (const auto* due = std::get_if<PermitTimeout>(&task)) time_out_permit(handle, *due);
  if (const auto* due = std::get_if<PreBind>(&task)) run_pre_bind_plugins(handle, *due);
  if (const auto* due = std::get_if<Bind>(&task)) run_bind_plugins(handle, *due);
  if (const auto* due = std::get_if<PatchStatus>(&task)) patch_status(handle, *due);
  if (const auto* due = std::get_if<MarkVictims>(&task)) mark_victims(handle, *due);
  if (const auto* due = std::get_if<DeleteVictims>(&task)) delete_victims(handle, *due);
  if (const auto* due = std::get_if<EndGroupCycle>(&task)) end_group_cycle(handle, *due);
  if (const auto* due = std::get_if<PatchGroupStatus>(&task)) patch_group_status(handle, *due);
}

void Scheduler::apply_plugin_requests(Handle& handle) {
  // Unreserving one pod may make a plugin reject others, as a gang does.
  for (auto releases = state_.waiting.take_releases(); !releases.empty();
       releases = state_.waiting.take_releases()) {
    for (const WaitingPods::Release& released : releases) end_permit_wait(handle, released);
  }
  for (const PodRef& pod : std::exchange(state_.to_activate, {})) queue_.activate(handle, pod);
}

const Scheduler::Attempt* Scheduler::attempt_of(Uid pod) const {
  const auto found = latest_cycles_.find(pod);
  return found == latest_cycles_.end() ? nullptr : &attempts_.at(found->second);
}

const QueuedPodInfo* Scheduler::info_of(Uid pod) const {
  const Attempt* attempt = attempt_of(pod);
  return attempt ? &attempt->info : queue_.queues().find(pod);
}

Symbol Scheduler::nomination_of(Uid pod) const {
  const Attempt* attempt = attempt_of(pod);
  return attempt && attempt->is_announced ? attempt->assumed->node_name
                                          : state_.nominator.node_of(pod);
}

Millis Scheduler::delay(Handle& handle, Fault::Kind kind, const Pod& pod, Millis usual) {
  const auto fault = faults_.strike(kind, pod);
  if (!fault) return usual;
  Reason notice = kind == Fault::Kind::SlowCycle  ? Reason("Fault.SlowCycle")
                  : kind == Fault::Kind::SlowBind ? Reason("Fault.SlowBinding")
                                                  : Reason("Fault.SlowEviction");
  handle.trace.add(
      NoticeRecord{std::move(notice).with("duration", format_duration(fault->duration)), pod.key});
  return std::max(usual, fault->duration);
}

void Scheduler::count_attempt(const Attempt& attempt, Symbol result, Millis now) {
  const Metrics::LabelValues labels{result, attempt.info.profile->name};
  state_.metrics.observe(Metric::ScheduleAttempts, labels, 1);
  state_.metrics.observe(Metric::AttemptDuration, labels, now - attempt.started);
}

void Scheduler::forget_attempt(std::int64_t cycle) {
  const auto latest = latest_cycles_.find(attempts_.at(cycle).info.pod->uid);
  if (latest != latest_cycles_.end() && latest->second == cycle) latest_cycles_.erase(latest);
  attempts_.erase(cycle);
}

}  // namespace schedscope
