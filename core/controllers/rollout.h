#pragma once

// The arithmetic of a Deployment: how large each of its ReplicaSets should be next.
// Upstream: rolling.go, recreate.go and sync.go in pkg/controller/deployment.

#include <span>

#include "api/workloads.h"

namespace schedscope {

struct RolloutSet {
  const ReplicaSet* set = nullptr;  // Null for one that is yet to be made.
  bool is_current = false;
  std::int64_t size = 0;  // The functions below change only this.
  std::int64_t available = 0;
  std::int64_t active = 0;
  std::int64_t unfinished = 0;
  // The Deployment's replicas plus its surge, when it last scaled this set.
  std::int64_t former_max_replicas = 0;
};

std::int64_t max_surge(const Deployment& deployment);
std::int64_t max_unavailable(const Deployment& deployment);

// Each takes the sets oldest first.

// One stage of a rollout towards the current set, which must be among them.
void advance_rollout(const Deployment& deployment, std::span<RolloutSet> sets);
// Follows a change of `replicas` without advancing: the sets share it in proportion.
void rescale(const Deployment& deployment, std::span<RolloutSet> sets);

}  // namespace schedscope
