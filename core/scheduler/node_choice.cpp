// Scoring: picks one of the nodes on which the pod can run.

#include "scheduler/node_choice.h"

#include <bit>

namespace schedscope {

// Each plugin gives each node 0 to 100. A node's total is the sum of those, each times the plugin's
// weight.
BestNodes highest_scoring_nodes(const Cycle& cycle, NodeSpan nodes, RawScores* raw) {
  const Profile& profile = cycle.profile;
  if (raw) raw->resize(profile.plugins.size());
  std::vector<Score> totals(nodes.size());
  std::vector<Score> scores(nodes.size());
  for (const PluginIndex plugin : profile.at(Point::Score)) {
    if (!cycle.runs_score(plugin)) {
      if (cycle.detail) cycle.detail->skipped_scorers.push_back(profile.plugin(plugin).name());
      continue;
    }
    Status status = cycle.run_score_plugin(plugin, nodes, scores, raw ? &(*raw)[plugin] : nullptr);
    if (!status.is_success()) return {.error = std::move(status)};
    for (std::size_t i = 0; i < nodes.size(); ++i) totals[i] += scores[i] * profile.weights[plugin];
  }

  const Score highest = std::ranges::max(totals);
  std::vector<std::uint32_t> best;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    if (totals[i] == highest) best.push_back(i);
  }
  return {std::move(best), std::move(totals)};
}

// Counted from 1, the children of place n are 2n and 2n + 1. In a tie a parent stays above its
// children, and the left child goes before the right. So the binary digits of a place spell the way
// down to it, and the winner is the first in dictionary order: 1, 10, 100, 101, 11, 110, 111.
std::uint32_t first_in_heap_order(std::span<const std::uint32_t> positions) {
  std::uint64_t first = UINT64_MAX;
  for (auto at = positions.begin(); at != positions.end();) {
    const std::uint32_t position = *at;
    const std::uint32_t place = position + 1;
    const std::uint64_t digits_from_the_left = place << std::countl_zero(place);
    first = std::min(first, digits_from_the_left << 32U | position);
    // The rest of this row of the heap comes later in that order.
    at = std::lower_bound(at, positions.end(), 2 * std::bit_floor(place) - 1);
  }
  return static_cast<std::uint32_t>(first);
}

NodeChoice score_and_select_host(Cycle& cycle, NodeSpan feasible, RawScores* raw) {
  if (feasible.size() == 1) return {feasible.front()};
  Status prepared = cycle.run_pre_score_plugins(feasible);
  if (!prepared.is_success()) return {.error = std::move(prepared)};
  const FastPaths* fast = raw ? nullptr : cycle.fast_paths();
  auto [best, totals, error] =
      fast ? fast->best_nodes(cycle, feasible) : highest_scoring_nodes(cycle, feasible, raw);
  if (!error.is_success()) return {.error = std::move(error)};

  if (cycle.detail) {
    for (const NodeInfo* node : feasible) cycle.detail->scored_nodes.push_back(node->name);
  }
  if (best.size() == 1) return {feasible[best.front()], std::move(totals)};

  // Before 1.35 a tie is broken at random.
  const bool by_order = cycle.handle.behaviour().ties_go_by_order;
  if (cycle.detail) {
    for (const std::uint32_t each : best) cycle.detail->tied.push_back(feasible[each]->name);
    cycle.detail->tie_went_by_order = by_order;
  }
  const std::uint32_t winner =
      by_order ? first_in_heap_order(best) : best[cycle.handle.state.rng.below(best.size())];
  return {feasible[winner], std::move(totals)};
}

}  // namespace schedscope
