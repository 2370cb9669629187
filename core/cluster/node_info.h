#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "api/pod.h"
#include "base/double_pair.h"

namespace schedscope {

// A node's row in the cache. Rows are reused after a node and its pods are gone.
using NodeId = std::uint32_t;

struct ImageState {
  Symbol name;
  std::int64_t size = 0;
  // How many nodes had the image when this node last entered the snapshot.
  std::int32_t nodes = 0;
};

// A node and the sum of its pods, assumed ones included. Preemption and nominations work on plain
// copies.
struct alignas(64) NodeInfo {
  // What a usual cycle reads fills one cache line, so that 5,000 nodes stay in the processor's.
  // The pairs restate the cpu and memory of the exact sums below, and hold only if `is_ordinary`.
  DoublePair capacity{};
  DoublePair used{};
  DoublePair non_zero_used{};
  NodeId id = 0;
  std::int32_t lowest_priority = INT32_MAX;
  // It has some cpu and memory, and no sum of either is too large for exact doubles.
  bool is_ordinary = false;
  bool has_pod_slot = false;
  bool unschedulable = false;
  bool has_preference_taint = false;
  Symbol barring_taints;  // Equal for equal lists of NoSchedule and NoExecute taints.

  // Likewise restated, for a node with at most one scalar resource, such as a GPU.
  struct Scalar {
    Symbol name;
    std::int64_t capacity = 0;
    std::int64_t free = 0;
  };
  Scalar sole_scalar;
  bool has_several_scalars = false;

  Resources allocatable;
  Resources requested;  // `pods` is the number of pods.
  CpuAndMemory non_zero_requested;

  NodeRef node;  // Null for a node known only from its pods.
  Symbol name;
  std::vector<PodRef> pods;
  // A set with no counts, as in Kubernetes: when one of two holders leaves, the port looks free.
  std::vector<HostPort> used_ports;
  std::map<std::string, std::int32_t> claim_counts;  // By "namespace/name".
  std::vector<ImageState> images;                    // By Symbol::address.
  std::uint64_t generation = 0;

  void set_node(NodeRef latest);
  void add_pod(const PodRef& pod);
  // The last pod takes its place in `pods`.
  void remove_pod(const Pod& pod);
  // As removing `held`, which is one of `pods`, and then adding `latest`.
  void update_pod(const PodRef& held, const PodRef& latest);
  const ImageState* find_image(Symbol image) const;

 private:
  void count_request(const Pod& pod, int sign);
  void summarize();
  void count_claims(const Pod& pod, int sign);
};

#ifdef __wasm32__
static_assert(sizeof(NodeInfo) / alignof(NodeInfo) % 2 == 1,
              "with an even number of lines, the rows' first ones crowd into a part of the cache");
#endif

using NodeSpan = std::span<const NodeInfo* const>;

}  // namespace schedscope
