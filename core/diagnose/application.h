#pragma once

#include "diagnose/plan.h"

namespace schedscope {

struct Application {
  Case& subject;
  const Origin& origin;
  const Plan& plan;
  bool thorough = false;
};

// The proved plan, with commands that bring it about on a cluster whose controllers are running.
// Nothing if no commands would, or if it only hands the wait on to another replica.
std::optional<Fix> fix_as_applied(const Application& application, Proof proof);

}  // namespace schedscope
