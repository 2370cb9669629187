#pragma once

#include "diagnose/fixes/plan.h"

namespace schedscope {

struct FixAttempt {
  LoadedCluster& cluster;
  const PodOrigin& origin;
  const Plan& plan;
  bool thorough = false;
};

// The proved plan, with commands that bring it about on a cluster whose controllers are running.
// Nothing if no commands would, or if it only hands the wait on to another replica.
std::optional<Fix> fix_as_applied(const FixAttempt& attempt, Proof proof);

}  // namespace schedscope
