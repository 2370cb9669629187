#pragma once

#include "plugins/scored_resource.h"

namespace schedscope {

struct ScoringStrategy {
  enum class Type : std::uint8_t { LeastAllocated, MostAllocated, RequestedToCapacityRatio };
  struct ShapePoint {
    Score utilization = 0;
    Score score = 0;  // 0 to 10.
  };

  Type type = Type::LeastAllocated;
  std::vector<ResourceWeight> resources{{kCpu}, {kMemory}};
  std::vector<ShapePoint> shape;  // By rising utilization.
};

// NodeResourcesFit's score: a weighted mean over the resources that each node has.
class AllocationScorer {
 public:
  explicit AllocationScorer(ScoringStrategy strategy) : strategy_(std::move(strategy)) {}

  void score(const Pod& pod, NodeSpan nodes, std::span<Score> scores);

 private:
  bool score_usual(NodeSpan nodes, std::span<Score> scores) const;
  Score on_shape(Score utilization) const;

  ScoringStrategy strategy_;
  std::vector<ScoredResource> resources_;
  std::vector<Score> weights_;
};

}  // namespace schedscope
