#include "fast/fast_paths.h"

#include "fast/ranking.h"
#include "fast/search.h"

namespace schedscope {
namespace {

class BuiltInFastPaths : public FastPaths {
 public:
  explicit BuiltInFastPaths(const Profile& profile)
      : search_plan_(profile), ranking_plan_(profile) {}

  std::optional<FilteredNodes> filter(const Cycle& cycle, const NodeWalk& walk) const override {
    return fast::Search(cycle, search_plan_).walk(walk);
  }

  std::optional<NodeToStatus> rejections(const Cycle& cycle, NodeSpan nodes) const override {
    return fast::Search(cycle, search_plan_).rejections(nodes);
  }

  BestNodes best_nodes(const Cycle& cycle, NodeSpan nodes) const override {
    return fast::best_nodes(cycle, ranking_plan_, nodes);
  }

 private:
  fast::SearchPlan search_plan_;
  fast::RankingPlan ranking_plan_;
};

}  // namespace

std::shared_ptr<const FastPaths> make_fast_paths(const Profile& profile) {
  return std::make_shared<BuiltInFastPaths>(profile);
}

}  // namespace schedscope
