#pragma once

#include "api/status.h"
#include "cluster/node_info.h"

namespace schedscope {

// The nodes among which all the pods of a group must find their places: one rack, say.
struct Placement {
  std::vector<const NodeInfo*> nodes;
  bool is_constrained = false;  // Otherwise it is the whole cluster.
  Symbol value;                 // Of the group's topology key.
};

struct Placements {
  std::vector<Placement> all;
  Status error;
};

}  // namespace schedscope
