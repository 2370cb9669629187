#pragma once

#include "framework/diagnosis.h"

namespace schedscope {

// The nodes to filter, from `start` and around to just before it, until `wanted` have passed.
struct NodeWalk {
  NodeSpan nodes;
  std::size_t start = 0;
  std::size_t wanted = 0;
};

struct FilteredNodes {
  std::vector<const NodeInfo*> feasible;
  NodeToStatus rejected;  // Whole only if no node is feasible.
  std::size_t evaluated = 0;
  Status error;  // A plugin's failure, which ends the cycle.
};

struct BestNodes {
  std::vector<std::uint32_t> positions;  // Of the nodes that share the highest total, in order.
  // Of all nodes. A fast path gives them only for a profile that batches, and may leave out what is
  // the same on every node.
  std::vector<Score> totals;
  Status error;
};

// Quicker ways to the same results, for cycles that nobody traces. A reader can skip them: the
// rules are in the plugins and the scheduler, and a test holds `core/fast` to those.
class FastPaths {
 public:
  virtual ~FastPaths() = default;

  // Each of these two gives nothing if it leaves the case to the plain loop.
  virtual std::optional<FilteredNodes> filter(const Cycle& cycle, const NodeWalk& walk) const = 0;
  // Every node that is rejected, however many pass.
  virtual std::optional<NodeToStatus> rejections(const Cycle& cycle, NodeSpan nodes) const = 0;
  // After PreScore.
  virtual BestNodes best_nodes(const Cycle& cycle, NodeSpan nodes) const = 0;
};

}  // namespace schedscope
