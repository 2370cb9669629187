// Carries out a preemption that PostFilter has decided on.

#include "scheduler/scheduler.h"

namespace schedscope {

// The preemptor is gated while all victims but the last go, as each departure would wake it in
// vain. From 1.35 it waits for the last one too. The gate closes before the pod is requeued.
void Scheduler::gate_preemptor(const Eviction& eviction) {
  const Behaviour& behaviour = state_.behaviour;
  const auto to_evict = std::ranges::count_if(eviction.victims, [&](const PodRef& victim) {
    return !behaviour.terminating_victim_is_left_alone || !victim->is_terminating();
  });
  const int not_awaited = behaviour.preemptor_waits_for_last_victim ? 0 : 1;
  if (to_evict > not_awaited) state_.preempting.insert(eviction.preemptor_uid());
}

Millis Scheduler::start_eviction(Handle& handle, Eviction eviction) {
  const std::int64_t victim_count = std::ssize(eviction.victims);
  const bool in_background = state_.behaviour.async_preemption;
  if (state_.behaviour.terminating_victim_is_left_alone) {
    std::erase_if(eviction.victims, [](const PodRef& victim) { return victim->is_terminating(); });
    if (in_background && eviction.victims.empty()) return 0;
  }
  state_.metrics.observe(Metric::PreemptionVictims, {}, victim_count);

  // Room that was being made for lesser pods is now this pod's, so they must look again.
  // Kubernetes reads them from its queues, so it misses the other members in a group's cycle.
  Millis elapsed = 0;
  for (const PodRef& rival : state_.nominator.pods_on(eviction.node)) {
    if (rival->priority() >= eviction.preemptor->priority() || rival->nominated_node.empty())
      continue;
    if (!queue_.queues().find(rival->uid)) continue;
    elapsed += kApiCallTime;
    handle.trace.add(NominateRecord{rival->key});
    agenda_.add(handle.now + elapsed + (in_background ? 0 : 2 * kApiCallTime),
                PatchStatus{rival, {.nominated_node = Symbol()}});
  }

  if (in_background && eviction.victims.size() > 1) {
    eviction.last_victim = eviction.victims.back();
    eviction.victims.pop_back();
  }
  const Millis deletion_time = eviction.deletion_time = time_to_delete(handle, eviction.victims);
  agenda_.add(handle.now + (in_background ? elapsed : 0) + kApiCallTime,
              MarkVictims{std::move(eviction)});
  return elapsed + kApiCallTime + deletion_time;
}

// Victims that are evicted together go when the slowest does.
Millis Scheduler::time_to_delete(Handle& handle, const std::vector<PodRef>& victims) {
  Millis time = kApiCallTime;
  for (const PodRef& victim : victims)
    time = delay(handle, Fault::Kind::SlowEviction, *victim, time);
  return time;
}

// The mark tells a victim's owner that the pod did not fail by its own fault.
void Scheduler::mark_victims(Handle& handle, const Eviction& eviction) {
  static const Symbol kPreemption{"DefaultPreemption"};
  const Pod& preemptor = *eviction.preemptor;
  const Condition disruption{
      kDisruptionTarget, kTrue, kPreemptionByScheduler,
      cat(preemptor.spec->scheduler_name, ": preempting to accommodate a higher priority ",
          eviction.group ? "podgroup" : "pod")};

  DeleteVictims marked{eviction};
  marked.victims.clear();
  const bool cancels = state_.behaviour.preemption_cancels_binding;
  std::vector<Uid> in_pre_bind;
  for (const PodRef& victim : eviction.victims) {
    const Attempt* binding = attempt_of(victim->uid);
    if (state_.waiting.reject(victim->uid, kPreemption, "preempted",
                              cancels ? Code::Error : Code::Unschedulable)) {
      report_preempted(handle, eviction, *victim, cancels);
    } else if (cancels && binding && binding->pre_bind_timer) {
      report_preempted(handle, eviction, *victim, true);
      in_pre_bind.push_back(victim->uid);
    } else if (!handle.api.patch_status(*victim, {disruption})) {
      marked.victims.push_back(victim);
    } else if (!eviction.last_victim && state_.behaviour.async_preemption &&
               !state_.cache.is_assumed(victim->uid)) {
      // The last victim went by itself, so no deletion of ours will wake the preemptor.
      state_.to_activate.push_back(eviction.preemptor);
    }
  }
  // The gate opens only after the other victims' departures have been heard.
  const bool awaits_deletion =
      state_.behaviour.preemptor_waits_for_last_victim && !marked.victims.empty();
  if (!eviction.last_victim && !awaits_deletion) state_.preempting.erase(eviction.preemptor_uid());
  for (const Uid victim : in_pre_bind) {
    cancel_pre_bind(handle, victim, Status::error(cat("preempted by ", kPreemption)));
  }
  agenda_.add(handle.now + eviction.deletion_time, std::move(marked));
}

void Scheduler::delete_victims(Handle& handle, const Eviction& eviction) {
  for (const PodRef& victim : eviction.victims) {
    const ApiResult failure = handle.api.delete_pod(*victim);
    if (!failure) report_preempted(handle, eviction, *victim, false);
  }
  if (eviction.last_victim) {
    MarkVictims last{eviction};
    last.victims = {std::exchange(last.last_victim, nullptr)};
    last.deletion_time = time_to_delete(handle, last.victims);
    agenda_.add(handle.now + kApiCallTime, std::move(last));
  } else if (state_.behaviour.preemptor_waits_for_last_victim && !eviction.victims.empty()) {
    state_.preempting.erase(eviction.preemptor_uid());
  }
}

// With `only_its_binding`, the victim was not bound yet. It goes back to the queue, and is not
// deleted.
void Scheduler::report_preempted(Handle& handle, const Eviction& eviction, const Pod& victim,
                                 bool only_its_binding) {
  const Object& preemptor =
      eviction.group ? static_cast<const Object&>(*eviction.group) : *eviction.preemptor;
  if (only_its_binding) {
    handle.trace.add(NoticeRecord{Reason("Scheduler.BindingPreempted")
                                      .with("preemptor", preemptor.name())
                                      .with("node", victim.node_name),
                                  victim.key});
  } else if (eviction.group) {
    for (const PodRef& member : eviction.members) {
      handle.trace.add(
          PreemptRecord{member->key, victim.key, victim.node_name, member->spec->pod_group});
    }
  } else {
    handle.trace.add(PreemptRecord{preemptor.key, victim.key, victim.node_name});
  }
  const std::string by = eviction.group
                             ? cat("podgroup ", preemptor.uid_text(), " on node cluster")
                             : cat("pod ", preemptor.uid_text(), " on node ", eviction.node);
  handle.trace.add(KubernetesEvent{
      "Normal", "Preempted", victim.key,
      cat("Preempted by ", by, only_its_binding ? " (in kube-scheduler memory)." : "")});
}

}  // namespace schedscope
