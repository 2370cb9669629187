// Runs a profile's PreScore and Score plugins.

#include "framework/cycle.h"
#include "framework/missing_state.h"

namespace schedscope {

Status Cycle::run_score_plugin(PluginIndex plugin, NodeSpan nodes, std::span<Score> scores,
                               std::vector<Score>* raw) const {
  const Plugin& scorer = profile.plugin(plugin);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto [score, status] = lacks_state(Point::Score, plugin)
                                     ? ScoreResult{0, missing_state(scorer, Point::Score)}
                                     : scorer.score(*this, *nodes[i]);
    if (!status.is_success()) {
      return Status::error(cat("running Score plugins: plugin \"", scorer.name(),
                               "\" failed with: ", status.message()));
    }
    scores[i] = score;
  }

  if (raw) raw->assign(scores.begin(), scores.end());
  if (detail) {
    detail->scoring.push_back(
        {scorer.name(), profile.weights[plugin], {scores.begin(), scores.end()}});
  }
  scorer.normalize_score(*this, nodes, scores);
  if (detail) detail->scoring.back().normalized.assign(scores.begin(), scores.end());

  for (const Score score : scores) {
    if (score >= 0 && score <= kMaxNodeScore) continue;
    return Status::error(cat("applying score defaultWeights on Score plugins: plugin \"",
                             scorer.name(), "\" returns an invalid score ", score,
                             ", it should in the range of [0, 100] after normalizing"));
  }
  return Status::success();
}

Status Cycle::run_pre_score_plugins(NodeSpan nodes) {
  PluginSet pre_scored;
  for (const PluginIndex index : profile.at(Point::PreScore)) {
    const Plugin& plugin = profile.plugin(index);
    const Status status = plugin.pre_score(*this, nodes);
    pre_scored.add(index);
    if (status.code == Code::Skip) {
      skipped_scores_.add(index);
    } else if (!status.is_success()) {
      return Status::error(
          cat("running PreScore plugin \"", plugin.name(), "\": ", status.message()));
    }
  }

  for (const PluginIndex index : profile.at(Point::Score)) {
    const Plugin& plugin = profile.plugin(index);
    if (!plugin.implements(Point::PreScore) || pre_scored.has(index)) continue;
    // It is too late to skip, so a plugin with nothing to say gives each node 0.
    if (missing_state(plugin, Point::Score).is_error() ||
        !plugin.pre_score(*this, nodes).is_success()) {
      scores_without_state_.add(index);
    }
  }
  return Status::success();
}

}  // namespace schedscope
