#include "plugins/allocation_score.h"

#include "framework/score_math.h"

namespace schedscope {
namespace {

// Dividing 64 bits is slow, and only a list of very many resources needs it.
Score mean_of(Score sum, Score weight) {
  if (weight == 2) return sum / 2;
  if (weight == 0) return 0;
  if ((sum | weight) > UINT32_MAX) return sum / weight;
  return static_cast<std::uint32_t>(sum) / static_cast<std::uint32_t>(weight);
}

}  // namespace

void AllocationScorer::score(const Pod& pod, NodeSpan nodes, std::span<Score> scores) {
  using enum ScoringStrategy::Type;
  select_resources(strategy_.resources, pod.request().scored, resources_);
  if (strategy_.type != RequestedToCapacityRatio && score_usual(nodes, scores)) return;
  std::ranges::fill(scores, 0);
  weights_.assign(nodes.size(), 0);
  for (const ScoredResource& resource : resources_) {
    const auto add = [&, weight = resource.weight](std::size_t node, Score score) {
      scores[node] += score * weight;
      weights_[node] += weight;
    };
    if (strategy_.type == LeastAllocated) {
      resource.each_node(nodes, true,
                         [&](std::size_t node, std::int64_t used, std::int64_t capacity) {
                           add(node, percent(capacity - used, capacity));
                         });
      continue;
    }
    resource.each_node(nodes, true,
                       [&](std::size_t node, std::int64_t used, std::int64_t capacity) {
                         const Score utilization = percent(used, capacity);
                         if (strategy_.type == MostAllocated) {
                           add(node, utilization);
                         } else if (const Score shaped = on_shape(utilization); shaped > 0) {
                           add(node, shaped);
                         }
                       });
  }

  // The shaped strategy rounds to the nearest; the other two round down.
  const bool to_nearest = strategy_.type == RequestedToCapacityRatio;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    scores[i] = mean_of(scores[i] + (to_nearest ? weights_[i] / 2 : 0), weights_[i]);
  }
}

bool AllocationScorer::score_usual(NodeSpan nodes, std::span<Score> scores) const {
  if (resources_.size() != 2) return false;
  const DoublePair weights = pair_of(resources_[0].weight, resources_[1].weight);
  const auto percentages = [least = strategy_.type == ScoringStrategy::Type::LeastAllocated](
                               const NodeInfo& node, DoublePair request) {
    const DoublePair used = lesser(node.non_zero_used + request, node.capacity);
    return rounded_down((least ? node.capacity - used : used) * 100.0 / node.capacity);
  };
  return score_cpu_and_memory(
      resources_, nodes, scores, percentages, [&](DoublePair cpu, DoublePair memory) {
        return rounded_down((cpu * weights[0] + memory * weights[1]) / (weights[0] + weights[1]));
      });
}

Score AllocationScorer::on_shape(Score utilization) const {
  constexpr Score kScale = kMaxScore / 10;
  const auto& shape = strategy_.shape;
  const auto upper =
      std::ranges::lower_bound(shape, utilization, {}, &ScoringStrategy::ShapePoint::utilization);
  if (upper == shape.begin()) return upper->score * kScale;
  const auto lower = upper - 1;
  if (upper == shape.end()) return lower->score * kScale;
  return lower->score * kScale + (upper->score - lower->score) * kScale *
                                     (utilization - lower->utilization) /
                                     (upper->utilization - lower->utilization);
}

}  // namespace schedscope
