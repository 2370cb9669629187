#include "simulation/groups.h"

#include "scheduler/trial.h"
#include "simulation/books.h"

namespace schedscope::simulation {

int check_group_cycle(const World& world, std::int64_t earlier_cycle) {
  const SharedState& state = world.scheduler().state();
  Symbol key;
  int assumed = 0;
  bool any_refused_late = false;
  for (const auto& [cycle, attempt] : world.scheduler().attempts()) {
    if (cycle <= earlier_cycle) continue;
    key = attempt.info.pod->spec->pod_group;
    require(!key.empty(), "only members are tried in a group cycle");
    any_refused_late |= attempt.failure && attempt.failure->node_was_chosen;
    if (!attempt.assumed) continue;
    ++assumed;
    if (state.cache.is_assumed(attempt.assumed->uid)) check_room(world, *attempt.assumed);
  }
  require(key.empty() || state.pod_groups.count_placed(key, state.cache) ==
                             state.pod_groups.placed(key, state.cache).size(),
          "the cache counts the placed members of a group");
  const PodGroupRef group = world.objects().find<PodGroup>(key.view());
  // A step can delete a member in the same move.
  const bool is_checked =
      group && assumed > 0 && !any_refused_late && world.ticks_at(world.now()) > 0;
  require(!is_checked || std::ssize(state.pod_groups.placed(key, state.cache)) >= group->min_count,
          "a gang gets no node unless minCount of its pods have one");
  return assumed;
}

void check_resting_groups(const World& world) {
  const Scheduler& scheduler = world.scheduler();
  if (!scheduler.is_idle()) return;
  for (const Symbol key : scheduler.repeating_groups()) {
    std::vector<PodRef> members = scheduler.waiting_members(key);
    std::erase_if(members,
                  [&](const PodRef& pod) { return !scheduler.info_of(pod->uid)->is_resting; });
    // With one member the order of trying plays no part.
    if (members.size() != 1) continue;
    Trial trial(scheduler, world.objects(), world.now());
    require(trial.try_group(members, false).outcome != GroupOutcome::Scheduled,
            "no group that fits rests on");
  }
}

}  // namespace schedscope::simulation
