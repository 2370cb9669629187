#pragma once

#include <array>
#include <vector>

#include "base/derived.h"
#include "base/state_by_type.h"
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

  // Each update has a number, from 0. The last few can be asked for.
  static constexpr std::size_t kChangesKept = 512;
  std::uint64_t change_count() const { return change_count_; }
  NodeId changed_node(std::uint64_t change) const { return changed_[change % kChangesKept]; }
  // For what the fast paths have worked out from the summaries.
  StateByType& kept() const { return *kept_; }

 private:
  void count(const Summary& summary, int sign);

  std::vector<Summary> summaries_;
  std::vector<Scalar> scalars_;
  std::array<NodeId, kChangesKept> changed_{};
  std::uint64_t change_count_ = 0;
  Derived<StateByType> kept_;
  int unschedulable_ = 0;
  int with_barring_taints_ = 0;
  int with_preference_taints_ = 0;
};

}  // namespace schedscope
