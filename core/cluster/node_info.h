#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "api/pod.h"

namespace schedscope {

// A node's row in the cache. Rows are reused after a node and its pods are gone.
using NodeId = std::uint32_t;

struct ImageState {
  Symbol name;
  std::int64_t size = 0;
  // How many nodes had the image when this node last entered the snapshot.
  std::int32_t nodes = 0;
};

// A node as the scheduler sees it: what it has, and what its pods have taken. Assumed pods count.
// It is a plain value, so preemption and nominations try things on a copy.
struct NodeInfo {
  NodeId id = 0;
  Symbol name;
  NodeRef node;  // Null for a node known only from its pods.

  std::vector<PodRef> pods;
  std::int32_t lowest_priority = INT32_MAX;  // Among `pods`: is there anything to preempt?

  // What the node offers to pods, after the system's own share.
  Resources allocatable;
  // The sum of the pods' requests, which is what counts; their real use never does. Its
  // `pods` is their number.
  Resources requested;
  // The same, with a small default for each container that requests nothing. Only scoring reads
  // it: otherwise a node full of such pods would look empty, and attract more.
  CpuAndMemory non_zero_requested;

  // A set with no counts, as in Kubernetes: when one of two holders leaves, the port looks free.
  std::vector<HostPort> used_ports;
  // How many of the pods' volumes use each PersistentVolumeClaim, by "namespace/name".
  std::map<std::string, std::int32_t> pvc_ref_counts;
  std::vector<ImageState> images;  // In the order that find_image needs.

  std::uint64_t generation = 0;  // Grows with each change.

  void set_node(NodeRef latest);
  void add_pod(const PodRef& pod);
  // The last pod takes its place in `pods`.
  void remove_pod(const Pod& pod);
  // As removing `held`, which is one of `pods`, and then adding `latest`.
  void update_pod(const PodRef& held, const PodRef& latest);
  const ImageState* find_image(Symbol image) const;

 private:
  void count_request(const Pod& pod, int sign);
  void count_claims(const Pod& pod, int sign);
};

using NodeSpan = std::span<const NodeInfo* const>;

}  // namespace schedscope
