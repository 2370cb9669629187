#include "scheduler/node_choice.h"

namespace schedscope {
namespace {

class Scoring {
 public:
  Scoring(Cycle& cycle, NodeSpan nodes)
      : cycle_(cycle), nodes_(nodes), scores_(nodes.size()), totals_(nodes.size()) {}

  Status run() {
    const Profile& profile = cycle_.profile;
    if (profile.at(Point::Score).empty()) return {};
    for (const PluginIndex index : profile.at(Point::PreScore)) {
      if (Status status = prepare(index); !status.is_success()) return status;
    }
    for (const PluginIndex index : profile.at(Point::Score)) {
      if (Status status = add_scores(index); !status.is_success()) return status;
    }
    if (cycle_.detail) {
      for (const NodeInfo* node : nodes_) cycle_.detail->scored_nodes.push_back(node->name);
    }
    return {};
  }

  const NodeInfo* draw_winner() {
    const Score best = std::ranges::max(totals_);
    std::vector<Score>& tied = scores_;  // Positions, in room that is no longer needed.
    std::size_t ties = 0;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      tied[ties] = static_cast<Score>(i);
      ties += totals_[i] == best ? 1 : 0;
    }
    if (ties == 1) return nodes_[tied[0]];
    for (std::size_t i = 0; cycle_.detail && i < ties; ++i) {
      cycle_.detail->tied.push_back(nodes_[tied[i]]->name);
    }
    return nodes_[tied[cycle_.handle.state.rng.below(ties)]];
  }

 private:
  Status prepare(PluginIndex index) {
    Plugin& plugin = cycle_.profile.plugin(index);
    const Status status = plugin.pre_score(cycle_, nodes_);
    prepared_.add(index);
    if (status.code == Code::Skip) skipped_.add(index);
    if (status.code == Code::Skip || status.is_success()) return {};
    return Status::error(
        cat("running PreScore plugin \"", plugin.name(), "\": ", status.message()));
  }

  Status add_scores(PluginIndex index) {
    Plugin& plugin = cycle_.profile.plugin(index);
    if (skipped_.has(index)) {
      if (cycle_.detail) cycle_.detail->skipped_scorers.push_back(plugin.name());
      return {};
    }
    const bool is_prepared = prepared_.has(index) || !plugin.implements(Point::PreScore);
    if (!cycle_.detail && is_prepared && plugin.is_indifferent(cycle_)) return {};
    if (const Status status = score_raw(index); !status.is_success()) {
      return Status::error(cat("running Score plugins: plugin \"", plugin.name(),
                               "\" failed with: ", status.message()));
    }
    const Score weight = cycle_.profile.weights[index];
    if (cycle_.detail) cycle_.detail->scoring.push_back({plugin.name(), weight, scores_});
    plugin.normalize(nodes_, scores_);
    if (cycle_.detail) cycle_.detail->scoring.back().normalized = scores_;

    const auto is_invalid = [](Score score) {
      return static_cast<std::uint64_t>(score) > kMaxScore;
    };
    if (add_weighted(weight)) return {};
    return Status::error(cat("applying score defaultWeights on Score plugins: plugin \"",
                             plugin.name(), "\" returns an invalid score ",
                             *std::ranges::find_if(scores_, is_invalid),
                             ", it should in the range of [0, 100] after normalizing"));
  }

  // False if a score is out of range.
  bool add_weighted(Score weight) {
    // Unsigned, since such a score may be anything. One of the two terms then has its top bit set.
    std::uint64_t strays = 0;
    const auto add = [&, totals = totals_.data(), scores = std::span(scores_)](auto factor) {
      for (std::size_t i = 0; i < scores.size(); ++i) {
        const auto score = static_cast<std::uint64_t>(scores[i]);
        strays |= score | (kMaxScore - score);
        totals[i] = static_cast<Score>(totals[i] + score * factor);
      }
    };
    // SIMD has no quick way to multiply 64 bits, and the usual weights need none.
    if (weight == 1) {
      add(std::integral_constant<std::uint64_t, 1>());
    } else if (weight == 2) {
      add(std::integral_constant<std::uint64_t, 2>());
    } else {
      add(static_cast<std::uint64_t>(weight));
    }
    return strays <= INT64_MAX;
  }

  Status score_raw(PluginIndex index) {
    Plugin& plugin = cycle_.profile.plugin(index);
    if (plugin.implements(Point::PreScore) && !prepared_.has(index)) {
      if (std::string error = plugin.missing_state_error(Point::Score); !error.empty()) {
        return Status::error(std::move(error));
      }
      if (plugin.pre_score(cycle_, nodes_).code == Code::Skip) {
        std::ranges::fill(scores_, 0);
        return {};
      }
    }
    return plugin.score(cycle_, nodes_, scores_);
  }

  Cycle& cycle_;
  NodeSpan nodes_;
  PluginSet prepared_;
  PluginSet skipped_;
  std::vector<Score> scores_;
  std::vector<Score> totals_;
};

}  // namespace

NodeChoice choose_node(Cycle& cycle, NodeSpan feasible) {
  if (feasible.size() == 1) return {feasible.front()};
  Scoring scoring(cycle, feasible);
  if (Status status = scoring.run(); !status.is_success()) return {nullptr, std::move(status)};
  return {scoring.draw_winner()};
}

}  // namespace schedscope
