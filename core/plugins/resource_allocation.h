#pragma once

// Scoring a node by how full the pod would make it.

#include <span>
#include <vector>

#include "cluster/device_inventory.h"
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
  // If a DeviceClass provides it, on the nodes that have none of their own.
  const DeviceClass* provider = nullptr;
  const DeviceInventory* devices = nullptr;

  struct Usage {
    std::int64_t allocatable = 0;
    std::int64_t used = 0;
  };
  // `requested` is what the node's pods ask of it.
  Usage usage_on(const NodeInfo& node, std::int64_t requested) const {
    const std::int64_t allocatable = node.allocatable.get(name);
    if (allocatable > 0 || !provider) return {allocatable, requested};
    require_full_engine();
    const auto [all, in_use] = devices->count_on(*node.node, *provider);
    return {all, in_use};
  }
  // What a node's pods would request with this one added, up to all that the node has.
  std::int64_t with_pod(std::int64_t requested, std::int64_t allocatable) const {
    return std::min(saturating_add(requested, request), allocatable);
  }
};

// Leaves out `pods`, and a resource such as a GPU that the pod does not request: it should be
// neither drawn to nor kept from the nodes that have one.
std::vector<ScoredResource> scored_resources(std::span<const ResourceWeight> configured,
                                             const Resources& request);
// Notes which of them DeviceClasses provide.
void find_providers(Handle& handle, std::span<ScoredResource> resources);

// From 0 to kMaxNodeScore: straight lines between the shape's points, and level beyond its ends.
Score score_on_shape(std::span<const ScoringStrategy::ShapePoint> shape, Score utilization);

// A weighted mean over the resources that the node has.
Score allocation_score(const ScoringStrategy& strategy, std::span<const ScoredResource> resources,
                       const NodeInfo& node);

// A gang's placement counts as one large node. Whatever the strategy for nodes, the fuller one
// wins, so that a larger gang may yet find an empty one.
Score placement_score(std::span<const ResourceWeight> configured, const Placement& placement,
                      std::span<const PodRef> members);

}  // namespace schedscope
