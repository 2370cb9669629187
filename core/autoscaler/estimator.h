#pragma once

// How many new nodes some pods need. Upstream: estimator/binpacking_estimator.go.

#include "autoscaler/headroom.h"
#include "autoscaler/pending_pods.h"

namespace schedscope {

// One way to grow.
struct ExpansionOption {
  struct NewNode {
    const NodeGroup* group;
    Symbol zone;
  };

  const NodeGroup* group = nullptr;
  std::vector<NewNode> nodes;
  std::vector<PodRef> pods;  // Those that it helps.
};

// `rosters` has the group, and then the similar ones that share its growth. The snapshot is left as
// it was.
ExpansionOption estimate_expansion(ClusterSnapshot& snapshot, std::vector<Roster> rosters,
                                   Headroom headroom, std::vector<const PodSet*> sets);

}  // namespace schedscope
