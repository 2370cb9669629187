#include "autoscaler/scale_up.h"

#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

using GroupOutcome = GroupVerdict::Outcome;

constexpr std::string_view kMaxNodesTotalReached = "max total nodes in cluster reached";
constexpr std::string_view kInBackoff = "in backoff after failed scale-up";

GroupVerdict group_is_skipped(const Roster& roster, GroupOutcome outcome, Reason why,
                              std::string_view event_reason) {
  return {.group = roster.group,
          .outcome = outcome,
          .why = std::move(why),
          .event_reasons = {std::string(event_reason)}};
}

// What stops a group from growing, whatever the pod.
std::optional<GroupVerdict> skip_of(const Situation& situation, const Roster& roster,
                                    const Headroom& headroom) {
  if (!headroom.allows_a_node()) {
    return group_is_skipped(roster, GroupOutcome::OverLimit,
                            Reason("ScaleUp.AtMaxNodesTotal")
                                .with("group", roster.group->id)
                                .with("limit", situation.settings.most_nodes),
                            kMaxNodesTotalReached);
  }
  // A lost zone's nodes are a cloud's group of their own, and say nothing about the others.
  std::int64_t nodes = 0;
  std::int64_t unready = 0;
  for (const NodeRef& node : roster.nodes) {
    if (situation.fleet.lost_zones.contains(node->zone())) continue;
    ++nodes;
    if (readiness_of(*node) != kTrue) ++unready;
  }
  if (has_too_many_unready(unready, nodes)) {
    return group_is_skipped(roster, GroupOutcome::NotReady,
                            Reason("ScaleUp.GroupUnhealthy")
                                .with("group", roster.group->id)
                                .with("unready", unready)
                                .with("nodes", nodes),
                            "not ready for scale-up");
  }
  if (roster.size >= roster.group->max) {
    Reason why = std::ssize(roster.nodes) > nodes ? Reason("ScaleUp.AtMaxWithLostNodes")
                                                  : Reason("ScaleUp.AtMax");
    return group_is_skipped(
        roster, GroupOutcome::AtMax,
        std::move(why).with("group", roster.group->id).with("max", roster.group->max),
        "max node group size reached");
  }
  const std::vector<Symbol> exceeded = headroom.exceeded_by(*roster.group);
  if (exceeded.empty()) return std::nullopt;
  const std::string names = join(exceeded, ", ");
  return group_is_skipped(roster, GroupOutcome::OverLimit,
                          Reason("ScaleUp.OverResourceLimit")
                              .with("group", roster.group->id)
                              .with("resources", exceeded),
                          situation.behaviour().autoscaler_limits_are_quotas
                              ? cat("exceeded quota: \"cluster-wide\", resources: ", names)
                              : cat("max cluster ", names, " limit reached"));
}

std::optional<Rejection> why_not_on_new_node(ClusterSnapshot& snapshot, const NodeGroup& group,
                                             Symbol zone, const Pod& pod) {
  const std::size_t mark = snapshot.mark();
  std::optional<Rejection> rejection = snapshot.why_not_on(pod, snapshot.add_new_node(group, zone));
  snapshot.undo(mark);
  return rejection;
}

// As if the group could grow.
GroupVerdict try_new_nodes(const Situation& situation, ClusterSnapshot& snapshot,
                           const Roster& roster, const Pod& pod) {
  const NodeGroup& group = *roster.group;
  GroupVerdict refusal{&group, GroupOutcome::Refuses};
  for (const Symbol zone : roster.zones_to_fill()) {
    std::optional<Rejection> rejection = why_not_on_new_node(snapshot, group, zone, pod);
    if (!rejection)
      return {&group, GroupOutcome::Fits, Reason("ScaleUp.Fits").with("group", group.id), zone};
    if (refusal.rejection) continue;
    refusal.rejection = std::move(rejection);
    refusal.zone = zone;
  }
  for (const Symbol zone : group.zones) {
    if (!situation.fleet.lost_zones.contains(zone)) continue;
    if (refusal.rejection && why_not_on_new_node(snapshot, group, zone, pod)) continue;
    GroupVerdict lost = group_is_skipped(
        roster, GroupOutcome::ZoneLost,
        Reason("ScaleUp.ZoneLost").with("group", roster.group->id).with("zone", zone), kInBackoff);
    lost.zone = zone;
    lost.rejection = std::move(refusal.rejection);
    return lost;
  }
  const Rejection& rejection = *refusal.rejection;
  const Reason& detail = rejection.detail.reason;
  refusal.why = Reason("ScaleUp.Refuses")
                    .with("group", group.id)
                    .with("plugin", rejection.plugin)
                    .with("why", detail.empty() ? Reason::verbatim(rejection.status.message())
                                                : rejection.detail.whole());
  refusal.event_reasons = rejection.status.reasons;
  return refusal;
}

std::vector<std::optional<GroupVerdict>> skips_of(const Situation& situation,
                                                  const Headroom& headroom) {
  std::vector<std::optional<GroupVerdict>> skips;
  skips.reserve(situation.rosters.size());
  for (const Roster& roster : situation.rosters)
    skips.push_back(skip_of(situation, roster, headroom));
  return skips;
}

std::vector<GroupVerdict> judge_groups(const Situation& situation, ClusterSnapshot& snapshot,
                                       std::span<const std::optional<GroupVerdict>> skips,
                                       const Pod& pod) {
  std::vector<GroupVerdict> verdicts;
  for (const Roster& roster : situation.rosters) {
    const std::optional<GroupVerdict>& skip = skips[verdicts.size()];
    GroupVerdict& verdict = verdicts.emplace_back(try_new_nodes(situation, snapshot, roster, pod));
    if (!skip) continue;
    // The real one looks no further, but people should not raise a limit in vain.
    verdict.why =
        verdict.fits()
            ? skip->why
            : Reason("ScaleUp.AndBesides").with("skip", skip->why).with("why", verdict.why);
    verdict.outcome = skip->outcome;
    verdict.event_reasons = skip->event_reasons;
  }
  return verdicts;
}

bool is_within(std::int64_t a, std::int64_t b, std::int64_t per_mille) {
  const auto larger = static_cast<double>(std::max(a, b));
  return larger - static_cast<double>(std::min(a, b)) <=
         larger * static_cast<double>(per_mille) / 1000;
}

// Upstream: processors/nodegroupset/compare_nodegroups.go.
bool are_similar_groups(const NodeGroup& a, const NodeGroup& b) {
  const auto telling_labels = [](const NodeGroup& group) {
    Labels labels = group.node.labels;
    for (const Symbol key : {kHostnameLabel, kZoneLabel, kRegionLabel, kBetaZoneLabel,
                             kBetaRegionLabel, kNodeGroupLabel, pool_label_of(Cloud::Eks),
                             pool_label_of(Cloud::Gke), pool_label_of(Cloud::Aks)}) {
      labels.set(key, {});
    }
    return labels;
  };
  const auto is_covered_by = [](const NodeGroup& one, const NodeGroup& other) {
    const auto agrees = [](const ResourceList& own, const ResourceList& theirs,
                           std::int64_t memory_per_mille, std::int64_t usual_per_mille) {
      return std::ranges::all_of(own, [&](const ResourceList::Entry& entry) {
        return is_within(entry.second.millis(),
                         theirs.find(entry.first).value_or(Quantity()).millis(),
                         entry.first == kMemory ? memory_per_mille : usual_per_mille);
      });
    };
    return agrees(one.capacity, other.capacity, 15, 0) &&
           agrees(one.node.allocatable, other.node.allocatable, 50, 50);
  };
  return is_covered_by(a, b) && is_covered_by(b, a) && telling_labels(a) == telling_labels(b);
}

}  // namespace

std::string_view name_of(GroupVerdict::Outcome outcome) {
  constexpr std::array kNames{"fits", "refuses", "atMax", "overLimit", "notReady", "zoneLost"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::vector<GroupVerdict> verdicts_for(const Situation& situation, ClusterSnapshot& snapshot,
                                       const Pod& pod) {
  return judge_groups(situation, snapshot, skips_of(situation, Headroom(situation)), pod);
}

ScaleUpPlan plan_scale_up(const Situation& situation, ClusterSnapshot& snapshot,
                          std::span<const PodSet> sets, Rng& rng) {
  const std::vector<Roster>& rosters = situation.rosters;
  const Headroom headroom(situation);
  const auto skips = skips_of(situation, headroom);
  ScaleUpPlan plan;
  std::vector<std::vector<const PodSet*>> helped(rosters.size());
  for (const PodSet& set : sets) {
    plan.verdicts.push_back(judge_groups(situation, snapshot, skips, *set.front()));
    for (std::size_t group = 0; group < rosters.size(); ++group) {
      if (plan.verdicts.back()[group].fits()) helped[group].push_back(&set);
    }
  }
  std::vector<ExpansionOption> options;
  for (std::size_t group = 0; group < rosters.size(); ++group) {
    if (helped[group].empty()) continue;
    std::vector<Roster> sharing{rosters[group]};
    for (std::size_t other = 0; other < rosters.size(); ++other) {
      if (situation.settings.balances_similar_groups && other != group &&
          std::ranges::includes(helped[other], helped[group]) &&
          are_similar_groups(*rosters[group].group, *rosters[other].group)) {
        sharing.push_back(rosters[other]);
      }
    }
    options.push_back(estimate_expansion(snapshot, std::move(sharing), headroom, helped[group]));
  }
  if (!options.empty()) plan.expansion = choose_expansion(situation, std::move(options), rng);
  return plan;
}

Reason why_no_scale_up(std::span<const GroupVerdict> verdicts) {
  std::vector<Reason> clauses;
  for (const GroupVerdict& verdict : verdicts) clauses.push_back(verdict.why);
  return Reason("ScaleUp.NoGroupHelps").with("verdicts", clauses);
}

// The real order is arbitrary.
std::string no_scale_up_event(std::span<const GroupVerdict> verdicts) {
  std::map<std::string_view, int> groups_by_reason;
  for (const GroupVerdict& verdict : verdicts) {
    for (const std::string& reason : verdict.event_reasons) ++groups_by_reason[reason];
  }
  std::vector<std::string> parts;
  parts.reserve(groups_by_reason.size());
  for (const auto& [reason, groups] : groups_by_reason)
    parts.push_back(reason == kMaxNodesTotalReached ? cat(reason) : cat(groups, ' ', reason));
  return cat("pod didn't trigger scale-up: ", join(parts, ", "));
}

}  // namespace schedscope
