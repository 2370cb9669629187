#include "diagnose/blockers/group_standing.h"

#include "diagnose/blockers/survey.h"
#include "scheduler/trial.h"

namespace schedscope {
namespace {

using Cause = GroupStanding::Cause;

struct KnownStandings {
  std::map<Symbol, GroupStanding> by_group;
};

bool has_gate_of_its_own(const Pod& pod, const Scheduler& scheduler) {
  const QueuedPodInfo* info = scheduler.info_of(pod.uid);
  if (!info || !info->gated_by) return !pod.spec->gates.empty();
  const Symbol plugin = info->profile->plugin(*info->gated_by).name();
  return !pod.spec->gates.empty() || plugin == "DynamicResources";
}

void find_nearest(GroupStanding& standing, const ObjectStore& objects) {
  const auto& placements = standing.cycle->placements;
  if (placements.empty()) return;
  standing.nearest =
      standing.cycle->outcome == GroupOutcome::Unschedulable
          ? std::ranges::max_element(placements, {}, count_with_node) - placements.begin()
          : standing.cycle->reported.value_or(0);
  for (const MemberTrial& trial : standing.nearest_placement()->trials) {
    if (trial.node.empty() || !trial.victims.empty()) {
      standing.stuck = objects.find<Pod>(trial.pod);
      return;
    }
    standing.before_stuck.push_back({trial.pod, trial.node});
  }
}

Cause try_members(const World& world, GroupStanding& standing) {
  std::vector<PodRef> tried = world.scheduler().waiting_members(standing.key);
  std::erase_if(tried,
                [&](const PodRef& pod) { return has_gate_of_its_own(*pod, world.scheduler()); });
  const bool needs_held = world.scenario().behaviour.group_is_one_queue_entry ||
                          standing.placed + tried.size() < standing.min_count();
  if (!standing.held.empty() && needs_held) return Cause::MembersHeld;
  if (tried.empty()) return Cause::None;

  Trial trial(world.scheduler(), world.objects(), world.now());
  standing.cycle = account_of(trial.try_group(tried, false, GroupQuestion::Schedule));
  // The real cycle may have stopped before it knew how many fit.
  if (standing.cycle->outcome == GroupOutcome::Unschedulable) {
    auto preemption = std::move(standing.cycle->preemption);
    trial.revert();
    standing.cycle = account_of(trial.try_group(tried, false));
    standing.cycle->preemption = std::move(preemption);
  }
  find_nearest(standing, world.objects());
  constexpr std::array kByOutcome{Cause::None, Cause::Preempts, Cause::NoRoom, Cause::Error};
  return kByOutcome.at(static_cast<std::size_t>(standing.cycle->outcome));
}

GroupStanding find_standing(const World& world, Symbol key) {
  const SharedState& state = world.scheduler().state();
  GroupStanding standing{key, world.objects().find<PodGroup>(key.view())};
  standing.placed = state.pod_groups.placed(key, state.cache).size();
  for (const auto& [uid, member] : state.pod_groups.members(key)) {
    const PodRef pod = world.objects().find<Pod>(member->key);
    if (!pod || pod->is_assigned() || state.cache.is_assumed(uid)) continue;
    standing.waiting.push_back(pod);
    if (has_gate_of_its_own(*pod, world.scheduler())) standing.held.push_back(pod);
  }
  const bool counts_members = state.behaviour.gang_scheduling;
  if (counts_members && !standing.group) {
    standing.cause = Cause::NoPodGroup;
  } else if (counts_members && standing.members() < standing.min_count()) {
    standing.cause = Cause::TooFewMembers;
  } else {
    standing.cause = try_members(world, standing);
  }
  return standing;
}

}  // namespace

std::size_t count_with_node(const PlacementTrial& placement) {
  return placement.trials.size() -
         std::ranges::count(placement.trials, Symbol(), &MemberTrial::node);
}

std::size_t GroupStanding::fit() const {
  return placed + (nearest ? count_with_node(*nearest_placement()) : 0);
}

Symbol GroupStanding::trial_node_of(const Pod& member) const {
  if (!nearest) return {};
  const bool has_victims = cycle->preemption && !cycle->preemption->trials.empty();
  const auto& trials = has_victims ? cycle->preemption->trials : nearest_placement()->trials;
  const auto own = std::ranges::find(trials, member.key, &MemberTrial::pod);
  return own == trials.end() ? Symbol() : own->node;
}

std::string GroupStanding::nearest_domain() const {
  if (!nearest || cycle->topology_key.empty()) return {};
  return cat(cycle->topology_key, '=', nearest_placement()->value);
}

const GroupStanding* standing_for(LoadedCluster& cluster, const Pod& pod) {
  const Scheduler& scheduler = cluster.world().scheduler();
  const Symbol key = pod.spec->pod_group;
  if (key.empty() || !scheduler.config().profile_for(pod)) return nullptr;
  if (pod.is_assigned() || scheduler.state().cache.is_assumed(pod.uid)) return nullptr;
  auto& known = cluster.sandbox().notes().get<KnownStandings>().by_group;
  if (!known.contains(key)) known[key] = find_standing(cluster.world(), key);
  const GroupStanding& standing = known.at(key);
  if (standing.waiting.empty()) return nullptr;

  // Where any node will do, and one more pod is enough, each member is on its own.
  const bool is_free = standing.group && standing.group->topology_key.empty() &&
                       standing.placed + 1 >= standing.min_count();
  const bool is_own_matter = standing.cause == Cause::NoRoom || standing.cause == Cause::None;
  const bool is_held = std::ranges::count(standing.held, pod.uid, &Pod::uid) > 0;
  if (is_own_matter && (is_free || is_held || !standing.cycle)) return nullptr;
  return &standing;
}

Survey survey_stuck_member(Sandbox& sandbox, const GroupStanding& standing,
                           std::size_t most_nodes) {
  sandbox.reset();
  const Profile& profile = *sandbox.now().scheduler().config().profile_for(*standing.stuck);
  sandbox.meddle([&](Handle& handle) { suppose(handle, profile, standing.before_stuck); });
  return survey_nodes(sandbox, *standing.stuck, most_nodes, standing.nearest_placement()->nodes);
}

}  // namespace schedscope
