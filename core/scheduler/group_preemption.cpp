// Workload-aware preemption. It is a pod's preemption on a larger scale: take away everything of
// lower priority, and if the group fits then, give back as much as possible.

#include "scheduler/group_preemption.h"

#include "api/pod_group.h"
#include "scheduler/batch.h"

namespace schedscope {
namespace {

using Places = std::vector<std::pair<PodRef, Symbol>>;

// Empty if the group may preempt.
std::string_view ban_on_preempting(const Handle& handle, const GroupRequest& request,
                                   const PodGroup& group) {
  if (!group.topology_key.empty() && !handle.behaviour().group_preemption_places_once) {
    return "workload aware preemption is not supported for pod groups with scheduling constraints";
  }
  const bool all_may = std::ranges::all_of(
      request.members, [](const PodRef& member) { return member->spec->may_preempt; });
  return all_may ? "" : "not eligible due to preemptionPolicy=Never.";
}

bool has_victims_still_leaving(const Handle& handle, const GroupRequest& request,
                               const PodGroup& group) {
  return std::ranges::any_of(request.members, [&](const PodRef& member) {
    const NodeInfo* node = handle.cache().find_node(member->nominated_node);
    return node && std::ranges::any_of(node->pods, [&](const PodRef& other) {
             return other->is_being_preempted() &&
                    priority_as_victim(*other, handle) < group.priority;
           });
  });
}

Places places_in(const GroupResult& result) {
  Places places;
  for (const MemberResult& member : result.members()) {
    if (!member.node.empty()) places.emplace_back(member.pod, member.node);
  }
  return places;
}

// 1.36 searches all over again, so the members may move. 1.37 asks only about the nodes that they
// have, which is far quicker and may cost more victims.
bool group_still_fits(Handle& handle, const GroupRequest& request, Places& places) {
  if (!handle.behaviour().group_preemption_places_once) {
    const GroupResult result = place_group(handle, request);
    if (result.outcome == GroupOutcome::Scheduled) places = places_in(result);
    return result.outcome == GroupOutcome::Scheduled;
  }
  std::size_t start = 0;
  const GroupRequest in_place{request.group, request.members, request.profile, request.snapshot,
                              start};
  MemberTrials trials(handle, in_place);
  const bool fits = std::ranges::all_of(places, [&](const auto& place) {
    const Placement its_node{{handle.cache().find_node(place.second)}, true};
    return !trials.place(place.first, its_node).node.empty();
  });
  trials.undo();
  return fits;
}

// `handle` is that of a copy of the scheduler's state.
void select_victim_units(Handle& handle, const GroupRequest& request, GroupPreemption& preemption) {
  Cache& cache = handle.state.cache;
  const auto take_away = [&](const PreemptionUnit& unit) {
    for (const PodRef& pod : unit.pods) {
      cache.remove_pod(pod->uid);
      if (pod->spec->pod_group == request.group) handle.state.pod_groups.keep_placed(pod->uid);
    }
  };
  std::ranges::for_each(preemption.units, take_away);
  const GroupResult without_any = place_group(handle, request);
  if (without_any.outcome != GroupOutcome::Scheduled) {
    const bool is_error = without_any.outcome == GroupOutcome::Error;
    preemption.result = GroupPreemptionResult::NotHelpful;
    preemption.status = {is_error ? Code::Error : Code::Unschedulable, without_any.message};
    return;
  }

  preemption.places = places_in(without_any);
  for (PreemptionUnit& unit : preemption.units) {
    for (const PodRef& pod : unit.pods) cache.set_pod(pod);
    unit.is_victim = !group_still_fits(handle, request, preemption.places);
    if (unit.is_victim) take_away(unit);
  }
  preemption.result = GroupPreemptionResult::Found;
  preemption.victims = victims_among(preemption.units, handle.behaviour());
}

GroupPreemption run_group_preemption(Handle& handle, const GroupRequest& request) {
  using enum GroupPreemptionResult;
  const PodGroupRef group = handle.objects.find<PodGroup>(request.group.view());
  if (!group) {
    return {NotAllowed,
            Status::error(cat("failed to get pod group object: ", group_not_found(request.group)))};
  }
  if (const std::string_view ban = ban_on_preempting(handle, request, *group); !ban.empty()) {
    return {NotAllowed, Status::unschedulable(std::string(ban))};
  }
  if (handle.behaviour().group_preemption_places_once &&
      has_victims_still_leaving(handle, request, *group)) {
    GroupPreemption under_way{UnderWay, {Code::Success, "ongoing preemption on nominated nodes"}};
    for (const PodRef& pod : request.members)
      under_way.places.emplace_back(pod, pod->nominated_node);
    return under_way;
  }
  GroupPreemption preemption{.units =
                                 evictable_units(group->priority, handle.cache().nodes(), handle)};
  if (preemption.units.empty()) {
    return {NoVictims, Status::unresolvable("No preemption victims found for incoming preemptor")};
  }

  SharedState copy = handle.state;
  Handle in_thought{handle.now, copy, handle.objects, handle.api, handle.trace, handle.warnings};
  select_victim_units(in_thought,
                      {.group = request.group,
                       .members = request.members,
                       .profile = request.profile,
                       .snapshot = request.snapshot,
                       .next_start_node_index = request.next_start_node_index,
                       .cycle_number = request.cycle_number},
                      preemption);
  // As in Kubernetes, the ranking of the last try is kept.
  batches_in(handle.state) = std::move(batches_in(copy));
  return preemption;
}

}  // namespace

GroupPreemption preempt_for_group(Handle& handle, const GroupRequest& request) {
  if (!handle.behaviour().group_preemption_places_once) {
    if (request.profile.find(Symbol("DefaultPreemption"))) {
      return run_group_preemption(handle, request);
    }
    return {.status = Status::unschedulable("default preemption plugin is not registered, "
                                            "workload aware preemption is disabled")};
  }
  if (request.profile.at(Point::PodGroupPostFilter).empty()) {
    return {.status = Status(Code::Unschedulable)};
  }
  GroupPreemption preemption = run_group_preemption(handle, request);
  const std::string text = preemption.result == GroupPreemptionResult::Found
                               ? cat("found a placement for podgroup, preempting ",
                                     preemption.victims.size(), " victims")
                               : preemption.status.message();
  preemption.status.reasons = {cat("pod group preemption: ", text)};
  return preemption;
}

}  // namespace schedscope
