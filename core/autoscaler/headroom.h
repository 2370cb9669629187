#pragma once

#include "autoscaler/situation.h"

namespace schedscope {

// What the limits on the whole cluster have left for new nodes. Machines that boot count.
class Headroom {
 public:
  explicit Headroom(const Situation& situation);

  bool allows_a_node() const { return nodes_ > 0; }
  // The resources of which one more node of the group would be too much.
  std::vector<Symbol> exceeded_by(const NodeGroup& group) const;
  void take(const ResourceList& capacity, std::int64_t nodes = 1);

 private:
  std::int64_t nodes_;
  std::int64_t milli_cpu_;
  std::int64_t memory_;
};

}  // namespace schedscope
