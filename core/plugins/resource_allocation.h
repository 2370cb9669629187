#pragma once

// Scoring a node by how full the pod would make it.

#include <span>
#include <vector>

#include "framework/plugin.h"

namespace schedscope {

struct ResourceWeight {
  Symbol name;
  std::int64_t weight = 1;
};

struct ScoringStrategy {
  enum class Type : std::uint8_t {
    LeastAllocated,            // Spreads pods out.
    MostAllocated,             // Packs them together.
    RequestedToCapacityRatio,  // Follows `shape`.
  };
  struct ShapePoint {
    Score utilization = 0;
    Score score = 0;  // 0 to 10.
  };

  Type type = Type::LeastAllocated;
  std::vector<ResourceWeight> resources{{kCpu}, {kMemory}};
  std::vector<ShapePoint> shape;  // By rising utilization.
};

// A resource that counts for this pod's score, and how much of it the pod requests.
struct ScoredResource {
  Symbol name;
  std::int64_t weight = 1;
  std::int64_t request = 0;

  // What a node's pods would request with this one added, up to all that the node has.
  std::int64_t with_pod(std::int64_t requested, std::int64_t allocatable) const {
    return std::min(saturating_add(requested, request), allocatable);
  }
};

// Leaves out `pods`, and a resource such as a GPU that the pod does not request: it should be
// neither drawn to nor kept from the nodes that have one.
std::vector<ScoredResource> scored_resources(std::span<const ResourceWeight> configured,
                                             const Resources& request);

// From 0 to kMaxNodeScore: straight lines between the shape's points, and level beyond its ends.
Score score_on_shape(std::span<const ScoringStrategy::ShapePoint> shape, Score utilization);

// A weighted mean over the resources that the node has.
Score allocation_score(const ScoringStrategy& strategy, std::span<const ScoredResource> resources,
                       const NodeInfo& node);

}  // namespace schedscope
