#include "plugins/balanced_allocation.h"

#include <cmath>

#include "framework/cycle.h"

namespace schedscope {
namespace {

class BalancedAllocation : public Plugin {
 public:
  explicit BalancedAllocation(std::vector<ResourceWeight> resources)
      : Plugin("NodeResourcesBalancedAllocation", {Point::PreScore, Point::Score}),
        configured_(std::move(resources)) {}

  // The rule: the closer the used shares of the node's resources are to each other, the better.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    const auto& resources = cycle.state.read<BalanceState>().resources;
    const Score with_pod = balance(resources, node, true);
    if (!cycle.handle.behaviour().balance_scores_the_change) return {with_pod};
    // From 1.36 only the pod's own effect counts: 75 for none, and more if it evens the node out.
    constexpr Score kHalf = kMaxNodeScore / 2;
    const Score without_pod = balance(resources, node, false);
    if (cycle.detail) cycle.detail->balance.push_back({node.name, without_pod, with_pod});
    return {kHalf + (kHalf + with_pod - without_pod) / 2};
  }

  Status pre_score(Cycle& cycle, NodeSpan) const override {
    auto resources = scored_resources(configured_, cycle.pod.request().total);
    // A pod that requests nothing changes no balance, so all such pods would pick the same node.
    const bool is_best_effort = std::ranges::all_of(
        resources, [](const ScoredResource& resource) { return resource.request == 0; });
    if (is_best_effort && cycle.handle.behaviour().balance_skips_empty_requests) {
      return Status::skip();
    }
    find_providers(cycle.handle, resources);
    cycle.state.write(BalanceState{std::move(resources)});
    return Status::success();
  }

 private:
  static Score balance(std::span<const ScoredResource> resources, const NodeInfo& node,
                       bool with_pod) {
    std::vector<double> shares;
    for (const ScoredResource& resource : resources) {
      const auto [allocatable, held] = resource.usage_on(node, node.requested.get(resource.name));
      if (allocatable == 0) continue;
      const auto used =
          with_pod ? resource.with_pod(held, allocatable) : std::min(held, allocatable);
      shares.push_back(static_cast<double>(used) / static_cast<double>(allocatable));
    }
    return static_cast<Score>((1 - standard_deviation(shares)) * kMaxNodeScore);
  }

  // The order of operations is Kubernetes', because the last bit can change the score.
  static double standard_deviation(std::span<const double> shares) {
    if (shares.size() == 2) return std::abs((shares[0] - shares[1]) / 2);
    if (shares.size() < 2) return 0;
    const auto count = static_cast<double>(shares.size());
    double sum = 0;
    for (const double share : shares) sum += share;
    const double mean = sum / count;
    double squares = 0;
    for (const double share : shares) squares += (share - mean) * (share - mean);
    return std::sqrt(squares / count);
  }

  std::vector<ResourceWeight> configured_;
};

}  // namespace

std::unique_ptr<Plugin> make_balanced_allocation(std::vector<ResourceWeight> resources) {
  return std::make_unique<BalancedAllocation>(std::move(resources));
}

}  // namespace schedscope
