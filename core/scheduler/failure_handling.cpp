// What follows a failed attempt: the requeue, the nomination, the Event and the status patch.

#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

std::string event_text(const std::string& message) {
  constexpr std::size_t kLongest = 1024;
  constexpr std::string_view kEllipsis = " ...";
  if (message.size() <= kLongest) return message;
  return cat(utf8_prefix(message, kLongest - kEllipsis.size()), kEllipsis);
}

// The pod as the API server has it now, or null if it is gone, finished or has a node.
PodRef still_pending(const Handle& handle, const Pod& pod) {
  PodRef latest = handle.objects.find<Pod>(pod.key);
  const bool pending =
      latest && latest->uid == pod.uid && !latest->is_assigned() && !latest->is_finished();
  return pending ? latest : nullptr;
}

}  // namespace

void Scheduler::unassume(Handle& handle, Attempt& attempt) {
  unreserve_and_forget(handle, *attempt.info.profile, *std::exchange(attempt.assumed, nullptr));
}

bool Scheduler::handle_scheduling_failure(Handle& handle, Attempt& attempt, const Failure& failure,
                                          bool in_cycle) {
  static const Symbol kErrorResult{"error"};
  static const Symbol kUnschedulableResult{"unschedulable"};
  ++failure_count_;
  count_attempt(attempt, failure.is_error ? kErrorResult : kUnschedulableResult, handle.now);
  QueuedPodInfo info = attempt.info;
  const bool was_announced = attempt.is_announced;
  forget_attempt(attempt.cycle);
  if (handle.trace.enabled()) {
    handle.trace.add(
        KubernetesEvent{"Warning", "FailedScheduling", info.pod->key, event_text(failure.message)});
  }
  const PodRef pod = still_pending(handle, *info.pod);
  if (!pod) {
    queue_.done(info.pod->uid);
    handle.trace.add(NoticeRecord{Reason("Scheduler.NoLongerPending"), info.pod->key});
    return false;
  }

  std::optional<Symbol> change = failure.nominated_node;
  if (state_.behaviour.error_keeps_nomination && !failure.fits_nowhere && change == Symbol()) {
    change.reset();
  }
  // A patch that is made against the pod as the cycle found it sees no nomination to clear.
  if (state_.behaviour.failed_binding_stays_announced && was_announced && change == Symbol() &&
      !state_.behaviour.async_api_calls && info.pod->nominated_node.empty()) {
    change.reset();
  }
  const Symbol nomination = change.value_or(pod->nominated_node);
  if (nomination != (was_announced ? pod->nominated_node : state_.nominator.node_of(pod->uid))) {
    handle.trace.add(NominateRecord{pod->key, nomination});
  }
  state_.nominator.set(pod, nomination);
  info.pod = pod;
  info.queue = QueueName::Active;
  info.rejectors = failure.rejectors;
  info.last_failure = failure.message;
  queue_.add_unschedulable_if_not_present(handle, std::move(info));

  const Condition condition{kPodScheduled, kFalse,
                            Symbol(failure.is_error ? "SchedulerError" : "Unschedulable"),
                            failure.message};
  const Condition* shown = find_condition(pod->conditions, kPodScheduled);
  if (shown && *shown == condition && nomination == pod->nominated_node) return false;
  agenda_.add(handle.now + kApiCallTime, PatchStatus{pod, {condition, change}, in_cycle});
  return true;
}

void Scheduler::patch_status(Handle& handle, const PatchStatus& task) {
  // Of the calls that wait in the background for one pod, a binding replaces a patch.
  if (state_.behaviour.async_api_calls && !still_pending(handle, *task.pod)) return;
  const auto fault = faults_.strike(Fault::Kind::FailStatusPatch, *task.pod);
  const ApiResult failure = fault ? fault->failure : handle.api.patch_status(*task.pod, task.patch);
  const bool retries = failure && failure->retriable && task.tries < std::ssize(kRetryPauses);
  const Millis pause = retries ? kRetryPauses.at(task.tries) : 0;
  if (fault) {
    handle.trace.add(NoticeRecord{
        (retries ? Reason("Fault.StatusPatchRetried") : Reason("Fault.StatusPatchGivenUp"))
            .with("error", failure->message)
            .with("pause", format_duration(pause)),
        task.pod->key});
  }
  if (retries) {
    PatchStatus again = task;
    ++again.tries;
    agenda_.add(handle.now + pause + kApiCallTime, std::move(again));
  } else if (task.holds_up_cycles) {
    in_cycle_ = false;
  }
}

}  // namespace schedscope
