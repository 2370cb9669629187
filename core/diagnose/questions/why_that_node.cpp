#include "diagnose/questions/why_that_node.h"

#include "base/sort.h"
#include "controllers/ownership.h"
#include "diagnose/blockers/gaps.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "scheduler/node_choice.h"

namespace schedscope {
namespace {

// All of them, the best first.
std::vector<RankedNode> rank_nodes(Cycle& cycle, NodeSpan feasible, Symbol own) {
  std::vector<RankedNode> ranking;
  if (!feasible.empty()) score_and_select_host(cycle, feasible);
  for (std::size_t i = 0; i < feasible.size(); ++i) {
    RankedNode& node = ranking.emplace_back(RankedNode{.name = feasible[i]->name});
    for (const ScoreColumn& column : cycle.detail->scoring) {
      node.scores.emplace_back(column.plugin, column.normalized[i] * column.weight);
      node.total += node.scores.back().second;
    }
  }
  sort_stably(ranking, {},
              [&](const RankedNode& node) { return std::pair(-node.total, node.name != own); });
  return ranking;
}

// The plugin that puts `winner` furthest ahead.
Reason lead_over(const RankedNode& winner, const RankedNode& loser) {
  std::size_t widest = 0;
  const auto lead = [&](std::size_t i) { return winner.scores[i].second - loser.scores[i].second; };
  for (std::size_t i = 0; i < winner.scores.size(); ++i) {
    if (lead(i) > lead(widest)) widest = i;
  }
  return Reason("Placed.Lead")
      .with("winner", winner.total)
      .with("loser", loser.total)
      .with("plugin", winner.scores[widest].first)
      .with("points", lead(widest));
}

bool bypassed_scheduler(const LoadedCluster& cluster, const Pod& pod) {
  if (pod.controller && pod.controller->kind == Node::kKind) return true;
  const ObjectRef owner = find_owner(cluster.objects(), pod);
  if (owner) return !text_at(*owner->source, {"spec", "template", "spec", "nodeName"}).empty();
  return !cluster.is_dumped(pod) && !pod.spec->initial_node.empty();
}

void conclude(Reconstruction& found, std::string_view verdict, Reason summary) {
  found.verdict = verdict;
  found.summary = std::move(summary).with("node", found.node);
}

void judge_ranking(Reconstruction& found) {
  const std::vector<RankedNode>& ranking = found.ranking;
  const auto own = std::ranges::find(ranking, found.node, &RankedNode::name);
  const auto equals = std::ranges::count(ranking, own->total, &RankedNode::total);
  if (ranking.size() == 1) {
    conclude(found, "only", Reason("Placed.OnlyFit"));
  } else if (own != ranking.begin()) {
    Reason summary("Placed.Outscored");
    summary.set("best", ranking.front().name);
    summary.set("lead", lead_over(ranking.front(), *own));
    conclude(found, "outscored", std::move(summary));
  } else if (equals > 1) {
    Reason summary("Placed.Tied");
    summary.set("count", equals - 1);
    conclude(found, "tied", std::move(summary));
  } else {
    Reason summary("Placed.Best");
    summary.set("next", ranking[1].name);
    summary.set("lead", lead_over(*own, ranking[1]));
    conclude(found, "best", std::move(summary));
  }
}

void add_caveats(const LoadedCluster& cluster, const Pod& pod, Reconstruction& found) {
  constexpr std::size_t kLargestFullSearch = 100;
  found.caveats.push_back(Reason("Placed.IsReconstruction"));
  if (std::ranges::any_of(pod.spec->volumes, &PodVolume::has_claim) ||
      !pod.spec->resource_claims.empty())
    found.caveats.push_back(Reason("Placed.BoundSince"));
  if (found.feasible > kLargestFullSearch) found.caveats.push_back(Reason("Placed.Sampled"));
  if (!cluster.world().scheduler().config().profile_for(pod))
    found.caveats.push_back(
        Reason("Placed.OtherScheduler").with("named", pod.spec->scheduler_name));
  for (const Gap& gap : gaps_of(cluster, pod)) found.caveats.push_back(gap.message);
}

}  // namespace

PodRef find_placed(const LoadedCluster& cluster, std::string_view key) {
  PodRef pod = cluster.find_pod(key);
  if (pod->is_finished()) cluster.find_waiting(key);  // It tells that the pod has finished.
  if (!pod->is_assigned()) throw InputError(Reason("Placed.HasNoNode").with("pod", pod->title()));
  return pod;
}

const Profile& profile_to_judge(const World& world, const Pod& pod) {
  const Profile* own = world.scheduler().config().profile_for(pod);
  return own ? *own : world.scheduler().config().profiles.front();
}

Reconstruction why_that_node(const LoadedCluster& cluster, const Pod& pod,
                             const Examination& exam) {
  constexpr std::size_t kMostRanked = 5;
  Reconstruction found{.node = pod.node_name};
  const std::vector<Gap> gaps = gaps_of(cluster, pod);
  if (const Gap* gap = decisive_gap(gaps); gap || !exam.handle().cache().find_node(found.node)) {
    Reason summary("Placed.Unjudged");
    summary.set("gap", gap ? gap->message : Reason("Placed.NodeUnseen"));
    conclude(found, "unjudged", std::move(summary));
    return found;
  }

  AttemptDetail detail;
  Cycle cycle(exam.handle(), profile_to_judge(cluster.world(), pod), exam.pod(), &detail);
  const std::vector<Rejection> on_every_node = cycle.run_every_pre_filter_plugin();
  std::vector<const NodeInfo*> feasible;
  std::optional<Rejection> own_refusal;
  for (const NodeInfo* node : exam.nodes()) {
    NodeVerdict verdict;
    if (on_every_node.empty()) {
      cycle.run_filter_plugins_with_nominated_pods(*node, &verdict);
    } else {
      verdict.rejection = on_every_node.front();
    }
    if (!verdict.rejection) {
      feasible.push_back(node);
      continue;
    }
    Reason title = title_of({node->name, {{*verdict.rejection}}});
    auto alike = std::ranges::find(found.refusing, title, &RefusingNodes::title);
    if (alike == found.refusing.end()) alike = found.refusing.insert(alike, {std::move(title)});
    alike->nodes.push_back(node->name);
    if (node->name == found.node) own_refusal = verdict.rejection;
  }
  found.feasible = feasible.size();
  found.ranking = rank_nodes(cycle, feasible, found.node);

  if (bypassed_scheduler(cluster, pod)) {
    conclude(found, "bypassed", Reason("Placed.Bypassed"));
  } else if (own_refusal) {
    Reason summary("Placed.RefusedToday");
    summary.set("why", account_of(*own_refusal));
    conclude(found, "refused", std::move(summary));
  } else if (is_daemon(pod)) {
    conclude(found, "only", Reason("Placed.Daemon"));
  } else {
    judge_ranking(found);
  }
  std::size_t rank = 0;
  std::erase_if(found.ranking, [&](const RankedNode& node) {
    return rank++ >= kMostRanked && node.name != found.node;
  });
  add_caveats(cluster, pod, found);
  return found;
}

}  // namespace schedscope
