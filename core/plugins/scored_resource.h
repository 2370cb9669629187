#pragma once

#include <span>
#include <vector>

#include "cluster/node_info.h"
#include "framework/score_math.h"

namespace schedscope {

struct ResourceWeight {
  Symbol name;
  std::int64_t weight = 1;
};

// One resource as the two resource scorers see it in a cycle.
struct ScoredResource {
  Symbol name;
  std::int64_t weight = 1;
  std::int64_t request = 0;

  // Calls `visit(position, used, capacity)` for each node that has any of the resource, with the
  // incoming pod counted in. The choice of field is made once, outside the loop.
  template <class Visit>
  void each_node(NodeSpan nodes, bool non_zero, const Visit& visit) const {
    const auto loop = [&](const auto& used_of, const auto& capacity_of) {
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::int64_t capacity = capacity_of(*nodes[i]);
        if (capacity == 0) continue;
        // Both are at least 0, so their sum fits unsigned.
        const auto used = static_cast<std::uint64_t>(used_of(*nodes[i])) + request;
        visit(i, static_cast<std::int64_t>(std::min<std::uint64_t>(used, capacity)), capacity);
      }
    };
    if (name == kCpu) {
      loop(
          [=](const NodeInfo& n) {
            return non_zero ? n.non_zero_requested.milli_cpu : n.requested.milli_cpu;
          },
          [](const NodeInfo& n) { return n.allocatable.milli_cpu; });
    } else if (name == kMemory) {
      loop(
          [=](const NodeInfo& n) {
            return non_zero ? n.non_zero_requested.memory : n.requested.memory;
          },
          [](const NodeInfo& n) { return n.allocatable.memory; });
    } else {
      loop([&](const NodeInfo& n) { return n.requested.get(name); },
           [&](const NodeInfo& n) { return n.allocatable.get(name); });
    }
  }
};

// The usual case, with SIMD: the resources are cpu and memory, and every node is ordinary.
// `per_resource` takes a node and the pod's request; `combine` takes its results for two nodes, as
// the cpu of both and the memory of both. False if the scores must be worked out the long way.
template <class PerResource, class Combine>
bool score_cpu_and_memory(std::span<const ScoredResource> resources, NodeSpan nodes,
                          std::span<Score> scores, const PerResource& per_resource,
                          const Combine& combine) {
  if (resources.size() != 2 || resources[0].name != kCpu || resources[1].name != kMemory) {
    return false;
  }
  const DoublePair request = pair_of(resources[0].request, resources[1].request);
  bool all_ordinary = true;
  score_in_pairs(scores, [&](std::size_t i, std::size_t j) {
    all_ordinary &= nodes[i]->is_ordinary;
    all_ordinary &= nodes[j]->is_ordinary;
    const DoublePair a = per_resource(*nodes[i], request);
    const DoublePair b = per_resource(*nodes[j], request);
    return combine(firsts(a, b), seconds(a, b));
  });
  return all_ordinary;
}

// Leaves out what never counts: `pods`, and a scalar resource that the pod does not ask for.
inline void select_resources(std::span<const ResourceWeight> configured, const Resources& request,
                             std::vector<ScoredResource>& selected) {
  selected.clear();
  for (const auto& [name, weight] : configured) {
    const std::int64_t amount = request.get(name);
    const bool always = name == kCpu || name == kMemory || name == kEphemeralStorage;
    if (always || (amount > 0 && name != kPods)) selected.push_back({name, weight, amount});
  }
}

}  // namespace schedscope
