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

  Status pre_score(Cycle& cycle, NodeSpan) override {
    select_resources(configured_, cycle.pod.request().total, resources_);
    // A pod that requests nothing changes no balance, so all such pods would pick the same node.
    const bool empty =
        std::ranges::all_of(resources_, [](const auto& r) { return r.request == 0; });
    return empty && cycle.handle.behaviour().balance_skips_empty_requests ? Status::skip()
                                                                          : Status();
  }

  Status score(Cycle&, NodeSpan nodes, std::span<Score> scores) override {
    const auto shares = [](const NodeInfo& node, DoublePair request) {
      return lesser(node.used + request, node.capacity) / node.capacity;
    };
    const auto balance = [](DoublePair cpu, DoublePair memory) {
      const DoublePair half = (cpu - memory) / 2.0;
      return rounded_down((1.0 + lesser(half, -half)) * 100.0);
    };
    if (score_cpu_and_memory(resources_, nodes, scores, shares, balance)) return {};

    const std::size_t width = resources_.size();
    shares_.resize(nodes.size() * width);
    counts_.assign(nodes.size(), 0);
    for (const ScoredResource& resource : resources_) {
      resource.each_node(nodes, false,
                         [&](std::size_t node, std::int64_t used, std::int64_t capacity) {
                           shares_[node * width + counts_[node]++] =
                               static_cast<double>(used) / static_cast<double>(capacity);
                         });
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const double deviation = standard_deviation({shares_.data() + i * width, counts_[i]});
      scores[i] = static_cast<Score>((1 - deviation) * kMaxScore);
    }
    return {};
  }

 private:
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
  std::vector<ScoredResource> resources_;
  std::vector<double> shares_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace

std::unique_ptr<Plugin> make_balanced_allocation(std::vector<ResourceWeight> resources) {
  return std::make_unique<BalancedAllocation>(std::move(resources));
}

}  // namespace schedscope
