#include "fast/ranking.h"

#include "fast/kept_answers.h"
#include "plugins/balanced_allocation.h"
#include "plugins/node_resources_fit.h"

namespace schedscope::fast {
namespace {

// All that the scores for room read of a pod: the cpu and memory that each of the two counts.
struct RoomQuestion {
  std::uint64_t plan = 0;
  std::array<std::int64_t, 4> requests{-1, -1, -1, -1};

  std::size_t hash() const { return hash_of_amounts({requests[0], requests[1], requests[2]}); }
  bool operator==(const RoomQuestion&) const = default;
};

// Totals are far below 2^53, so doubles hold them exactly.
class Ranking {
 public:
  Ranking(const Cycle& cycle, const RankingPlan& plan, NodeSpan nodes)
      : cycle_(cycle),
        plan_(plan),
        rows_(cycle.handle.cache().rows().data()),
        count_(nodes.size()),
        ids_(std::make_unique_for_overwrite<NodeId[]>(count_)),
        scores_(std::make_unique_for_overwrite<double[]>(count_ + 1)),
        totals_(std::make_unique_for_overwrite<double[]>(count_ + 1)) {
    const NodeInfo* const rows = rows_;
    NodeId* const ids = ids_.get();
    for (std::size_t i = 0; i < nodes.size(); ++i) ids[i] = static_cast<NodeId>(nodes[i] - rows);
    if (scores(plan.fit)) note_room(*plan.fit, cycle.state.read<FitScoreState>().resources, 0);
    if (scores(plan.balance))
      note_room(*plan.balance, cycle.state.read<BalanceState>().resources, 2);
  }

  BestNodes best() {
    const double* const kept = kept_scores_for_room();
    start_totals(kept);
    bool nodes_differ = false;
    for (const PluginIndex plugin : cycle_.profile.at(Point::Score)) {
      if (!cycle_.runs_score(plugin) || by_room_.has(plugin)) continue;
      nodes_differ |= add_scores(plugin, {ids_.get(), count_}, totals_.get());
      if (!error_.is_success()) return {.error = std::move(error_)};
    }
    // Batching wants the total of every node.
    const bool drops_nodes = !kept && nodes_differ && !cycle_.profile.sign_pod;
    const auto positions = drops_nodes ? keep_contenders() : std::vector<std::uint32_t>();
    if (!kept) add_scores_for_room({ids_.get(), count_}, totals_.get());

    BestNodes best{highest_positions()};
    for (std::size_t i = 0; drops_nodes && i < best.positions.size(); ++i)
      best.positions[i] = positions[best.positions[i]];
    if (cycle_.profile.sign_pod) best.totals.assign(totals_.get(), totals_.get() + count_);
    return best;
  }

 private:
  bool scores(std::optional<PluginIndex> plugin) const {
    return plugin && cycle_.runs_score(*plugin) && !cycle_.lacks_state(Point::Score, *plugin);
  }

  void note_room(PluginIndex plugin, std::span<const ScoredResource> resources, std::size_t at) {
    if (!are_cpu_and_memory(resources)) return;
    by_room_.add(plugin);
    most_for_room_ += static_cast<double>(kMaxNodeScore * cycle_.profile.weights[plugin]);
    question_.requests.at(at) = resources[0].request;
    question_.requests.at(at + 1) = resources[1].request;
  }

  void start_totals(const double* kept) {
    double* const totals = totals_.get();
    const NodeId* const ids = ids_.get();
    const std::size_t count = count_;
    if (kept) {
      for (std::size_t i = 0; i < count; ++i) totals[i] = kept[ids[i]];
    } else {
      std::fill_n(totals, count, 0);
    }
  }

  // Returns false if it gives every node the same, which is then left out.
  bool add_scores(PluginIndex plugin, NodeIds nodes, double* totals) {
    double* const scores = scores_.get();
    const bool is_fast = plan_.scorers[plugin] && !cycle_.lacks_state(Point::Score, plugin);
    const ScoresResult result =
        is_fast ? plan_.scorers[plugin](cycle_, nodes, scores) : ScoresResult::Declined;
    if (result == ScoresResult::AllEqual) return false;
    if (result == ScoresResult::Declined) score_plainly(plugin, nodes);
    const auto weight = static_cast<double>(cycle_.profile.weights[plugin]);
    for (std::size_t i = 0; i < nodes.size(); ++i) totals[i] += scores[i] * weight;
    return true;
  }

  void score_plainly(PluginIndex plugin, NodeIds ids) {
    std::vector<const NodeInfo*> nodes(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) nodes[i] = rows_ + ids[i];
    std::vector<Score> plain(ids.size());
    error_ = cycle_.run_score_plugin(plugin, nodes, plain);
    std::ranges::copy(plain, scores_.get());
  }

  void add_scores_for_room(NodeIds nodes, double* totals) {
    for (const auto plugin : {plan_.fit, plan_.balance}) {
      if (plugin && by_room_.has(*plugin)) add_scores(*plugin, nodes, totals);
    }
  }

  const double* kept_scores_for_room() const {
    if (by_room_.empty()) return nullptr;
    const auto ask = [&](NodeIds nodes, double* sums) {
      std::array<double, kBlockSize + 1> scores;
      std::fill_n(sums, nodes.size(), 0);
      for (const auto plugin : {plan_.fit, plan_.balance}) {
        if (!plugin || !by_room_.has(*plugin)) continue;
        if (plan_.scorers[*plugin](cycle_, nodes, scores.data()) != ScoresResult::Filled)
          return false;
        const auto weight = static_cast<double>(cycle_.profile.weights[*plugin]);
        for (std::size_t i = 0; i < nodes.size(); ++i) sums[i] += scores[i] * weight;
      }
      return true;
    };
    return KeptAnswers<RoomQuestion, double>::to(question_, cycle_.handle.cache(), ask);
  }

  // Drops the nodes that even the best scores for room would leave behind the present leader.
  // Returns where the others were.
  std::vector<std::uint32_t> keep_contenders() {
    double* const totals = totals_.get();
    NodeId* const ids = ids_.get();
    const std::size_t count = count_;
    double to_reach = range_of(totals, count)[1];
    const auto leader = std::find(totals, totals + count, to_reach) - totals;
    add_scores_for_room({ids + leader, 1}, &to_reach);

    const double least = to_reach - most_for_room_;
    std::vector<std::uint32_t> positions(count);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      positions[kept] = i;
      kept += totals[i] >= least ? 1 : 0;
    }
    for (std::size_t i = 0; i < kept; ++i) {
      ids[i] = ids[positions[i]];
      totals[i] = totals[positions[i]];
    }
    count_ = kept;
    return positions;
  }

  std::vector<std::uint32_t> highest_positions() const {
    double* const totals = totals_.get();
    const std::size_t count = count_;
    const double highest = range_of(totals, count)[1];
    std::vector<std::uint32_t> positions(count);
    std::size_t ties = 0;
    for (std::size_t i = 0; i < count; ++i) {
      positions[ties] = i;
      ties += totals[i] == highest ? 1 : 0;
    }
    positions.resize(ties);
    return positions;
  }

  const Cycle& cycle_;
  const RankingPlan& plan_;
  const NodeInfo* rows_;
  std::size_t count_;
  std::unique_ptr<NodeId[]> ids_;
  std::unique_ptr<double[]> scores_;
  std::unique_ptr<double[]> totals_;
  PluginSet by_room_;
  RoomQuestion question_{plan_.id};
  double most_for_room_ = 0;
  Status error_;
};

}  // namespace

RankingPlan::RankingPlan(const Profile& profile) {
  for (const auto& plugin : profile.plugins) scorers.push_back(scorer_of(plugin->name()));
  for (const PluginIndex plugin : profile.at(Point::Score)) {
    const Symbol name = profile.plugin(plugin).name();
    if (name == "NodeResourcesFit") fit = plugin;
    if (name == "NodeResourcesBalancedAllocation") balance = plugin;
  }
}

BestNodes best_nodes(const Cycle& cycle, const RankingPlan& plan, NodeSpan nodes) {
  return Ranking(cycle, plan, nodes).best();
}

}  // namespace schedscope::fast
