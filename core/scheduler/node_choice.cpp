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

  const NodeInfo* draw_winner() const {
    const Score best = std::ranges::max(totals_);
    const auto ties = static_cast<std::uint64_t>(std::ranges::count(totals_, best));
    for (std::size_t i = 0; cycle_.detail && ties > 1 && i < nodes_.size(); ++i) {
      if (totals_[i] == best) cycle_.detail->tied.push_back(nodes_[i]->name);
    }
    std::uint32_t to_pass = ties > 1 ? cycle_.handle.state.rng.below(ties) : 0;
    std::size_t winner = 0;
    while (totals_[winner] != best || to_pass-- > 0) ++winner;
    return nodes_[winner];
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
    bool any_invalid = false;
    for (std::size_t i = 0; i < scores_.size(); ++i) {
      any_invalid |= is_invalid(scores_[i]);
      totals_[i] += is_invalid(scores_[i]) ? 0 : scores_[i] * weight;
    }
    if (!any_invalid) return {};
    return Status::error(cat("applying score defaultWeights on Score plugins: plugin \"",
                             plugin.name(), "\" returns an invalid score ",
                             *std::ranges::find_if(scores_, is_invalid),
                             ", it should in the range of [0, 100] after normalizing"));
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
