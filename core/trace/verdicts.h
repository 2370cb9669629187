#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/status.h"
#include "base/reason.h"

namespace schedscope {

// Our own account of a rejection. Kubernetes' message is the same for all nodes; this names values.
struct Detail {
  Reason reason;
  std::string field;           // The part of the pod that is at fault, if one is.
  std::vector<Reason> asides;  // Remarks that follow the reason, in brackets.

  Reason whole() const;
};

struct Rejection {
  Symbol plugin;
  Status status;
  Detail detail;
};

struct NodeVerdict {
  Symbol node;
  std::optional<Rejection> rejection;  // Absent if the node passed.
  std::vector<std::string> nominated;  // Counted as if they ran there.
};

}  // namespace schedscope
