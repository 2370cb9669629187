#include "fast/fast_paths.h"

#include "fast/scorers.h"
#include "fast/search.h"

namespace schedscope {
namespace {

class BuiltInFastPaths : public FastPaths {
 public:
  explicit BuiltInFastPaths(const Profile& profile) : search_plan_(profile) {
    for (const auto& plugin : profile.plugins) scorers_.push_back(fast::scorer_of(plugin->name()));
  }

  std::optional<FilteredNodes> filter(const Cycle& cycle, const NodeWalk& walk) const override {
    return fast::Search(cycle, search_plan_).walk(walk);
  }

  std::optional<NodeToStatus> rejections(const Cycle& cycle, NodeSpan nodes) const override {
    return fast::Search(cycle, search_plan_).rejections(nodes);
  }

  // Totals are far below 2^53, so doubles hold them exactly.
  BestNodes best_nodes(const Cycle& cycle, NodeSpan nodes) const override {
    const std::size_t count = nodes.size();
    const auto ids = std::make_unique_for_overwrite<NodeId[]>(count);
    const auto scores = std::make_unique_for_overwrite<double[]>(count + 1);
    const auto totals = std::make_unique<double[]>(count + 1);
    const NodeInfo* const rows = cycle.handle.cache().rows().data();
    for (std::size_t i = 0; i < count; ++i) ids[i] = static_cast<NodeId>(nodes[i] - rows);

    for (const PluginIndex plugin : cycle.profile.at(Point::Score)) {
      if (!cycle.runs_score(plugin)) continue;
      const bool is_fast = scorers_[plugin] && !cycle.lacks_state(Point::Score, plugin);
      const fast::ScoresResult result =
          is_fast ? scorers_[plugin](cycle, {ids.get(), count}, scores.get())
                  : fast::ScoresResult::Declined;
      if (result == fast::ScoresResult::AllEqual) continue;
      if (result == fast::ScoresResult::Declined) {
        std::vector<Score> plain(count);
        Status status = cycle.run_score_plugin(plugin, nodes, plain);
        if (!status.is_success()) return {.error = std::move(status)};
        std::ranges::copy(plain, scores.get());
      }
      const auto weight = static_cast<double>(cycle.profile.weights[plugin]);
      for (std::size_t i = 0; i < count; ++i) totals[i] += scores[i] * weight;
    }

    const double highest = fast::range_of(totals.get(), count)[1];
    BestNodes best{std::vector<std::uint32_t>(count)};
    std::size_t ties = 0;
    for (std::size_t i = 0; i < count; ++i) {
      best.positions[ties] = i;
      ties += totals[i] == highest ? 1 : 0;
    }
    best.positions.resize(ties);
    if (cycle.profile.sign_pod) best.totals.assign(totals.get(), totals.get() + count);
    return best;
  }

 private:
  fast::SearchPlan search_plan_;
  std::vector<fast::Scorer> scorers_;  // By PluginIndex.
};

}  // namespace

std::shared_ptr<const FastPaths> make_fast_paths(const Profile& profile) {
  return std::make_shared<BuiltInFastPaths>(profile);
}

}  // namespace schedscope
