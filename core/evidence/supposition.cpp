#include "evidence/supposition.h"

#include "scheduler/decision.h"

namespace schedscope {

void suppose(Handle& handle, const Profile& profile, std::span<const SupposedPod> pods) {
  for (const auto& [key, name] : pods) {
    require_full_engine();
    const PodRef pod = handle.objects.find<Pod>(key);
    if (!pod || pod->is_assigned() || !handle.cache().find_node(name)) continue;
    handle.state.cache.take_snapshot();
    // Reserve takes what the filters have picked for the pod.
    Cycle cycle(handle, profile, *pod);
    NodeVerdict verdict;
    const bool is_open = cycle.run_every_pre_filter_plugin().empty();
    if (is_open) {
      cycle.run_filter_plugins_with_nominated_pods(*handle.cache().find_node(name), &verdict);
    }
    const PodRef assumed = assume(handle, *pod, name);
    if (is_open && !verdict.rejection) run_reserve_plugins(cycle, *assumed);
  }
}

}  // namespace schedscope
