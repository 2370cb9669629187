// Carries out a preemption that PostFilter has decided on.

#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

void report_preempted(Handle& handle, const Pod& preemptor, const Pod& victim, Symbol node) {
  handle.trace.add(PreemptRecord{preemptor.key, victim.key, node});
  handle.trace.add(
      KubernetesEvent{"Normal", "Preempted", victim.key,
                      cat("Preempted by pod ", preemptor.uid_text(), " on node ", node)});
}

}  // namespace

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

  Eviction eviction{preemptor, node, failure.victims};
  // While all but the last go, the preemptor is gated: each departure would wake it in vain.
  if (in_background && eviction.victims.size() > 1) {
    eviction.last_victim = eviction.victims.back();
    eviction.victims.pop_back();
    state_.preempting.insert(preemptor->uid);
  }
  agenda_.add(handle.now + (in_background ? elapsed : 0) + kApiCallTime,
              MarkVictims{std::move(eviction)});
  return elapsed + 2 * kApiCallTime;
}

// The mark tells a victim's owner that the pod did not fail by its own fault.
void Scheduler::mark_victims(Handle& handle, const Eviction& eviction) {
  static const Symbol kPreemption{"DefaultPreemption"};
  const Pod& preemptor = *eviction.preemptor;
  const Condition disruption{
      kDisruptionTarget, kTrue, kPreemptionByScheduler,
      cat(preemptor.spec->scheduler_name, ": preempting to accommodate a higher priority pod")};

  DeleteVictims marked{{eviction.preemptor, eviction.node, {}, eviction.last_victim}};
  for (const PodRef& victim : eviction.victims) {
    if (state_.waiting.reject(victim->uid, kPreemption, "preempted")) {
      // It was only waiting at Permit, so it goes back to the queue and is not deleted.
      report_preempted(handle, preemptor, *victim, eviction.node);
    } else if (!handle.api.patch_status(*victim, {disruption})) {
      marked.victims.push_back(victim);
    } else if (!eviction.last_victim && state_.behaviour.async_preemption &&
               !state_.cache.is_assumed(victim->uid)) {
      // The last victim went by itself, so no deletion of ours will wake the preemptor.
      state_.to_activate.push_back(eviction.preemptor);
    }
  }
  // The gate opens only after the other victims' departures have been heard.
  if (!eviction.last_victim) state_.preempting.erase(preemptor.uid);
  agenda_.add(handle.now + kApiCallTime, std::move(marked));
}

void Scheduler::delete_victims(Handle& handle, const Eviction& eviction) {
  for (const PodRef& victim : eviction.victims) {
    const ApiResult failure = handle.api.delete_pod(*victim);
    if (!failure) report_preempted(handle, *eviction.preemptor, *victim, eviction.node);
  }
  if (!eviction.last_victim) return;
  agenda_.add(handle.now + kApiCallTime,
              MarkVictims{{eviction.preemptor, eviction.node, {eviction.last_victim}}});
}

}  // namespace schedscope
