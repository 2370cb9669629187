#include "plugins/resource_allocation.h"

#include "plugins/score_math.h"

namespace schedscope {
namespace {

std::int64_t non_zero_requested(const NodeInfo& node, Symbol resource) {
  if (resource == kCpu) return node.non_zero_requested.milli_cpu;
  if (resource == kMemory) return node.non_zero_requested.memory;
  return node.requested.get(resource);
}

}  // namespace

Score score_on_shape(std::span<const ScoringStrategy::ShapePoint> shape, Score utilization) {
  constexpr Score kScale = kMaxNodeScore / 10;
  const auto upper =
      std::ranges::lower_bound(shape, utilization, {}, &ScoringStrategy::ShapePoint::utilization);
  if (upper == shape.begin()) return upper->score * kScale;
  const auto lower = upper - 1;
  if (upper == shape.end()) return lower->score * kScale;
  return lower->score * kScale + (upper->score - lower->score) * kScale *
                                     (utilization - lower->utilization) /
                                     (upper->utilization - lower->utilization);
}

Score allocation_score(const ScoringStrategy& strategy, std::span<const ScoredResource> resources,
                       const NodeInfo& node) {
  using enum ScoringStrategy::Type;
  Score sum = 0;
  Score weights = 0;
  for (const ScoredResource& resource : resources) {
    const auto [allocatable, used] =
        resource.usage_on(node, non_zero_requested(node, resource.name));
    if (allocatable == 0) continue;
    const std::int64_t requested = resource.with_pod(used, allocatable);

    Score score = percent(requested, allocatable);
    if (strategy.type == LeastAllocated) score = percent(allocatable - requested, allocatable);
    if (strategy.type == RequestedToCapacityRatio) {
      score = score_on_shape(strategy.shape, score);
      if (score == 0) continue;  // Under this strategy a 0 does not pull the mean down.
    }
    sum += score * resource.weight;
    weights += resource.weight;
  }
  if (weights == 0) return 0;
  // That strategy also rounds to the nearest, where the other two round down.
  return (sum + (strategy.type == RequestedToCapacityRatio ? weights / 2 : 0)) / weights;
}

std::vector<ScoredResource> scored_resources(std::span<const ResourceWeight> configured,
                                             const Resources& request) {
  std::vector<ScoredResource> resources;
  resources.reserve(configured.size());
  for (const auto& [name, weight] : configured) {
    const std::int64_t amount = request.get(name);
    const bool always = name == kCpu || name == kMemory || name == kEphemeralStorage;
    if (always || (amount > 0 && name != kPods)) resources.push_back({name, weight, amount});
  }
  return resources;
}

void find_providers(Handle& handle, std::span<ScoredResource> resources) {
  for (ScoredResource& resource : resources) {
    resource.provider = handle.state.provided_resources.class_of(resource.name);
    if (!resource.provider) continue;
    require_full_engine();
    auto& devices = handle.state.plugin_state.get<DeviceInventory>();
    devices.refresh(handle.objects, handle.behaviour());
    resource.devices = &devices;
  }
}

Score placement_score(std::span<const ResourceWeight> configured, const Placement& placement,
                      std::span<const PodRef> members) {
  Resources request;
  for (const PodRef& member : members) request.add(member->request().scored, 1);
  NodeInfo whole;
  CpuAndMemory& non_zero = whole.non_zero_requested;
  for (const NodeInfo* node : placement.nodes) {
    whole.allocatable.add(node->allocatable, 1);
    whole.requested.add(node->requested, 1);
    non_zero = {saturating_add(non_zero.milli_cpu, node->non_zero_requested.milli_cpu),
                saturating_add(non_zero.memory, node->non_zero_requested.memory)};
  }
  return allocation_score({.type = ScoringStrategy::Type::MostAllocated},
                          scored_resources(configured, request), whole);
}

}  // namespace schedscope
