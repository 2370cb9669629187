#pragma once

#include <vector>

#include "cluster/double_pair.h"
#include "cluster/node_info.h"

namespace schedscope {

// Only for `core/fast`: what a usual cycle reads of each NodeInfo, packed so that 5,000 nodes stay
// in the processor's cache. No rule reads it.
class NodeSummaries {
 public:
  struct alignas(64) Summary {
    // Cpu and memory. They hold only if `is_ordinary`.
    DoublePair allocatable{};
    DoublePair requested{};
    DoublePair non_zero_requested{};
    Symbol barring_taints;  // Equal for equal lists of NoSchedule and NoExecute taints.
    float balance = 0;      // Of cpu and memory as they are now: from 50 to 100.
    // It has some cpu and memory, and no sum of either is too large for exact doubles.
    bool is_ordinary = false;
    bool has_pod_slot = false;
    bool unschedulable = false;
    bool has_preference_taint = false;
  };
  // The node's one scalar resource, such as a GPU.
  struct Scalar {
    Symbol name;
    bool has_others = false;
    std::int64_t allocatable = 0;
    std::int64_t free = 0;
  };

  void update_node(const NodeInfo& row);
  void update_pods(const NodeInfo& row);

  // By NodeId.
  const Summary* summaries() const { return summaries_.data(); }
  const Scalar* scalars() const { return scalars_.data(); }

  bool any_unschedulable() const { return unschedulable_ > 0; }
  bool any_barring_taint() const { return with_barring_taints_ > 0; }
  bool any_preference_taint() const { return with_preference_taints_ > 0; }

 private:
  void count(const Summary& summary, int sign);

  std::vector<Summary> summaries_;
  std::vector<Scalar> scalars_;
  int unschedulable_ = 0;
  int with_barring_taints_ = 0;
  int with_preference_taints_ = 0;
};

}  // namespace schedscope
