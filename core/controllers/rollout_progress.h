#pragma once

// A Deployment's Progressing condition, and its deadline. The condition only reports: nothing is
// rolled back. Upstream: pkg/controller/deployment/progress.go.

#include "api/workloads.h"
#include "controllers/controller.h"

namespace schedscope {

struct RolloutState {
  const ReplicaSet* newest = nullptr;  // Null until it exists.
  bool has_made_set = false;           // In this sync.
  std::int64_t pods = 0;
  std::int64_t updated = 0;
  std::int64_t ready = 0;
  std::int64_t available = 0;

  bool is_done(const Deployment& deployment) const {
    return updated == deployment.replicas && pods == updated && available == updated;
  }
};

// Call it once in each sync. It asks for another at the deadline.
Condition track_progress(const ControllerContext& context, const Deployment& deployment,
                         const RolloutState& state);

}  // namespace schedscope
