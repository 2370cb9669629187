// Carries out a preemption that PostFilter has decided on. Each victim takes two API calls: one to
// mark it, and one to delete it.

#include "scheduler/scheduler.h"

namespace schedscope {

Millis Scheduler::start_eviction(Handle& handle, const PodRef& preemptor, const Failure& failure) {
  const Symbol node = failure.nominated_node.value_or(Symbol());
  const bool in_background = state_.behaviour.async_preemption;
  state_.metrics.observe(Metric::PreemptionVictims, {}, std::ssize(failure.victims));

  // Room that was being made for lesser pods is now this pod's, so they must look again.
  Millis elapsed = 0;
  for (const PodRef& rival : state_.nominator.pods_on(node)) {
    if (rival->priority() >= preemptor->priority() || rival->nominated_node.empty()) continue;
    elapsed += kApiCallTime;
    handle.trace.add(NominateRecord{rival->key});
    agenda_.add(handle.now + elapsed + (in_background ? 0 : 2 * kApiCallTime),
                PatchStatus{rival, {.nominated_node = Symbol()}});
  }

  Evict eviction{preemptor, node, failure.victims};
  // While all but the last go, the preemptor is gated: each departure would wake it in vain.
  if (in_background && eviction.victims.size() > 1) {
    eviction.last_victim = eviction.victims.back();
    eviction.victims.pop_back();
    state_.preempting.insert(preemptor->uid);
  }
  agenda_.add(handle.now + (in_background ? elapsed : 0) + kApiCallTime, std::move(eviction));
  return elapsed + 2 * kApiCallTime;
}

void Scheduler::run(Handle& handle, const Evict& task) {
  static const Symbol kPreemption{"DefaultPreemption"};
  const Pod& preemptor = *task.preemptor;
  const auto report = [&](const Pod& victim) {
    handle.trace.add(PreemptRecord{preemptor.key, victim.key, task.node});
    handle.trace.add(
        KubernetesEvent{"Normal", "Preempted", victim.key,
                        cat("Preempted by pod ", preemptor.uid_text(), " on node ", task.node)});
  };
  const Condition disruption{
      kDisruptionTarget, kTrue, kPreemptionByScheduler,
      cat(preemptor.spec->scheduler_name, ": preempting to accommodate a higher priority pod")};

  Evict next{task.preemptor, task.node, {}, true, task.last_victim};
  for (const PodRef& victim : task.victims) {
    if (task.marked) {
      if (!handle.api.delete_pod(*victim)) report(*victim);
    } else if (state_.waiting.reject(victim->uid, kPreemption, "preempted")) {
      report(*victim);
    } else if (!handle.api.patch_status(*victim, {disruption})) {
      next.victims.push_back(victim);
    } else if (!task.last_victim && state_.behaviour.async_preemption &&
               !state_.cache.is_assumed(victim->uid)) {
      // The last victim went by itself, so no deletion of ours will wake the preemptor.
      state_.to_activate.push_back(task.preemptor);
    }
  }
  if (task.marked && task.last_victim) {
    next = {task.preemptor, task.node, {task.last_victim}};
  } else if (task.marked) {
    return;
  }
  // The gate opens only after the departures above have been heard.
  if (!task.marked && !task.last_victim) state_.preempting.erase(preemptor.uid);
  agenda_.add(handle.now + kApiCallTime, std::move(next));
}

}  // namespace schedscope
