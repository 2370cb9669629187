// Scoring: picks one of the nodes on which the pod can run.

#include "scheduler/node_choice.h"

namespace schedscope {

// Each plugin gives each node 0 to 100. A node's total is the sum of those, each times the plugin's
// weight.
BestNodes highest_scoring_nodes(const Cycle& cycle, NodeSpan nodes) {
  const Profile& profile = cycle.profile;
  std::vector<Score> totals(nodes.size());
  std::vector<Score> scores(nodes.size());
  for (const PluginIndex plugin : profile.at(Point::Score)) {
    if (!cycle.runs_score(plugin)) {
      if (cycle.detail) cycle.detail->skipped_scorers.push_back(profile.plugin(plugin).name());
      continue;
    }
    Status status = cycle.run_score_plugin(plugin, nodes, scores);
    if (!status.is_success()) return {.error = std::move(status)};
    for (std::size_t i = 0; i < nodes.size(); ++i) totals[i] += scores[i] * profile.weights[plugin];
  }

  const Score highest = std::ranges::max(totals);
  BestNodes best;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (totals[i] == highest) best.nodes.push_back(nodes[i]);
  }
  return best;
}

NodeChoice score_and_select_host(Cycle& cycle, NodeSpan feasible) {
  if (feasible.size() == 1) return {feasible.front()};
  Status prepared = cycle.run_pre_score_plugins(feasible);
  if (!prepared.is_success()) return {.error = std::move(prepared)};
  const FastPaths* fast = cycle.fast_paths();
  const auto [best, error] =
      fast ? fast->best_nodes(cycle, feasible) : highest_scoring_nodes(cycle, feasible);
  if (!error.is_success()) return {.error = error};

  if (cycle.detail) {
    for (const NodeInfo* node : feasible) cycle.detail->scored_nodes.push_back(node->name);
    for (const NodeInfo* node : best) cycle.detail->tied.push_back(node->name);
    if (best.size() == 1) cycle.detail->tied.clear();
  }
  // A tie is broken at random, or equal pods would all go to the first of equal nodes.
  return {best.size() == 1 ? best.front() : best[cycle.handle.state.rng.below(best.size())]};
}

}  // namespace schedscope
