// The search of a group cycle. It is greedy: each member takes the node that is best for it, and
// nothing is tried again in another order. So a group can fail although there is a way to fit it.

#include "scheduler/group_placement.h"

#include "api/pod_group.h"

namespace schedscope {
namespace {

Placements generate_placements(const Handle& handle, const GroupRequest& request);
PlacementResult try_placement(Handle& handle, const GroupRequest& request, Placement placement);
std::optional<std::size_t> find_best_placement(Handle& handle, const GroupRequest& request,
                                               std::vector<PlacementResult>& results);

}  // namespace

GroupResult place_group(Handle& handle, const GroupRequest& request) {
  // 1. The sets of nodes that could hold the group. Without a topology constraint there is one.
  Placements placements = generate_placements(handle, request);
  if (placements.error.is_error()) {
    return {.outcome = GroupOutcome::Error, .message = placements.error.message()};
  }
  if (placements.all.empty()) return {.message = "no feasible placements found"};

  // 2. All the members are tried in each. An error ends the cycle.
  GroupResult result;
  for (Placement& placement : placements.all) {
    result.placements.push_back(try_placement(handle, request, std::move(placement)));
    if (result.placements.back().outcome != GroupOutcome::Error) continue;
    result.reported = result.placements.size() - 1;
    break;
  }

  // 3. The best of those that fit wins.
  if (!result.reported) result.reported = find_best_placement(handle, request, result.placements);
  const bool none_fits = !result.reported;
  if (none_fits) result.reported = 0;
  const PlacementResult& reported = result.placements[*result.reported];
  result.outcome = reported.outcome;
  result.message = join(reported.reasons, ", ");
  if (none_fits && handle.behaviour().group_placements) {
    result.message =
        cat("0/", result.placements.size(),
            " placements are available, first placement status: ", reported.reasons[0]);
    if (handle.behaviour().group_cycle_stops_early) {
      result.message = cat(kGroupUnschedulable, ", ", result.message);
    }
  }
  // A gang may have its minCount from earlier cycles, but a cycle that adds nothing has failed.
  if (result.outcome == GroupOutcome::Scheduled && reported.placed_members().empty()) {
    result.outcome = GroupOutcome::Unschedulable;
    result.message = kGroupUnschedulable;
  }
  return result;
}

namespace {

Placements generate_placements(const Handle& handle, const GroupRequest& request) {
  const NodeSpan all = handle.cache().nodes();
  Placement whole{{all.begin(), all.end()}};
  const auto& generators = request.profile.at(Point::PlacementGenerate);
  if (generators.empty() || !handle.behaviour().group_placements) return {{std::move(whole)}};
  return request.profile.plugin(generators[0]).generate_placements(handle, request.group, whole);
}

// An error for one member is an error for all.
bool has_ended_in_error(PlacementResult& result) {
  const std::optional<Failure>& failure = result.members.back().failure;
  if (!failure || !failure->is_error) return false;
  result.outcome = GroupOutcome::Error;
  result.reasons = {cat("failed to schedule other pod from a pod group: ", failure->message)};
  return true;
}

// 1.36 tries every member. The group fits if Permit lets any of them go.
void place_all_members(MemberTrials& trials, const GroupRequest& request, PlacementResult& result) {
  bool is_permitted = false;
  bool preempts = false;
  for (const PodRef& pod : request.members) {
    const MemberResult& member = result.members.emplace_back(trials.place(pod, result.placement));
    if (has_ended_in_error(result)) return;
    if (member.node.empty()) continue;
    is_permitted |= member.awaited.empty();
    preempts |= member.failure.has_value();
  }
  if (!is_permitted) {
    result.reasons = {kGroupUnschedulable};
  } else if (preempts) {
    result.outcome = GroupOutcome::WaitsForPreemption;
    result.reasons = {kGroupUnschedulable, "pod group is waiting for preemption to complete"};
  } else {
    result.outcome = GroupOutcome::Scheduled;
  }
}

// 1.37 asks before the first member, and after each, whether the group can still fit.
void place_members_while_feasible(const Handle& handle, MemberTrials& trials,
                                  const GroupRequest& request, PlacementResult& result) {
  const PodGroupRef group = handle.objects.find<PodGroup>(request.group.view());
  std::size_t placed = handle.state.pod_groups.count_placed(request.group, handle.cache());
  const auto is_still_feasible = [&] {
    const std::size_t remaining = request.members.size() - result.members.size();
    for (const auto& plugin : request.profile.plugins) {
      const Status status = plugin->placement_feasible(*group, placed, remaining);
      if (!status.is_success() && result.reasons.empty()) result.reasons = status.reasons;
    }
    return result.reasons.empty();
  };
  if (!is_still_feasible()) result.reasons.insert(result.reasons.begin(), kGroupUnschedulable);
  for (const PodRef& pod : request.members) {
    if (!result.reasons.empty() && !request.tries_every_member) return;
    const MemberResult& member = result.members.emplace_back(trials.place(pod, result.placement));
    if (has_ended_in_error(result)) return;
    if (!member.node.empty()) ++placed;
    is_still_feasible();
  }
  if (result.reasons.empty()) result.outcome = GroupOutcome::Scheduled;
}

PlacementResult try_placement(Handle& handle, const GroupRequest& request, Placement placement) {
  PlacementResult result{std::move(placement)};
  MemberTrials trials(handle, request);
  if (handle.behaviour().group_cycle_stops_early) {
    place_members_while_feasible(handle, trials, request, result);
  } else {
    place_all_members(trials, request, result);
  }
  trials.undo();
  return result;
}

// Placements are scored as nodes are: each plugin gives 0 to 100, and a tie is drawn at random.
std::optional<std::size_t> find_best_placement(Handle& handle, const GroupRequest& request,
                                               std::vector<PlacementResult>& results) {
  std::vector<std::size_t> fitting;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].fits()) fitting.push_back(i);
  }
  if (fitting.empty()) return std::nullopt;
  if (fitting.size() == 1) return fitting.front();

  const Profile& profile = request.profile;
  std::vector<Score> totals(results.size());
  for (const PluginIndex index : profile.at(Point::PlacementScore)) {
    const Plugin& plugin = profile.plugin(index);
    std::vector<Score> scores;
    scores.reserve(fitting.size());
    for (const std::size_t i : fitting) {
      scores.push_back(plugin.score_placement(handle, request.group, results[i].placement,
                                              results[i].placed_members()));
    }
    plugin.normalize_placement_scores(scores);
    for (std::size_t i = 0; i < fitting.size(); ++i) {
      const Score weighted = scores[i] * profile.placement_weights[index];
      results[fitting[i]].scores.emplace_back(plugin.name(), weighted);
      totals[fitting[i]] += weighted;
    }
  }
  const Score highest = std::ranges::max(totals);
  std::erase_if(fitting, [&](std::size_t i) { return totals[i] < highest; });
  return fitting[handle.state.rng.below(fitting.size())];
}

}  // namespace

std::vector<PodRef> PlacementResult::placed_members() const {
  std::vector<PodRef> pods;
  for (const MemberResult& member : members) {
    if (!member.node.empty()) pods.push_back(member.pod);
  }
  return pods;
}

std::span<const MemberResult> GroupResult::members() const {
  return reported ? placements[*reported].members : std::span<const MemberResult>();
}

}  // namespace schedscope
