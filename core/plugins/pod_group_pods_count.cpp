#include "plugins/pod_group_pods_count.h"

namespace schedscope {
namespace {

class PodGroupPodsCount : public Plugin {
 public:
  PodGroupPodsCount() : Plugin("PodGroupPodsCount", {Point::PlacementScore}) {}

  // The rule: a placement that holds more of the group is better.
  Score score_placement(const Handle& handle, Symbol group, const Placement&,
                        std::span<const PodRef> members) const override {
    return std::ssize(handle.state.pod_groups.placed(group, handle.cache())) + std::ssize(members);
  }

  void normalize_placement_scores(std::span<Score> scores) const override {
    const Score highest = std::max<Score>(std::ranges::max(scores), 1);
    for (Score& score : scores) score = score * kMaxNodeScore / highest;
  }
};

}  // namespace

std::unique_ptr<Plugin> make_pod_group_pods_count() {
  require_full_engine();
  return std::make_unique<PodGroupPodsCount>();
}

}  // namespace schedscope
