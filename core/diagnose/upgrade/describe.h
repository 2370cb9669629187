#pragma once

#include "diagnose/upgrade/upgrade.h"

namespace schedscope {

struct RunOnRelease {
  const Outcome& outcome;
  std::string_view release;
};

// All but the cause, and whether it is a tie or follows from another difference.
UpgradeDifference describe(const RunDecision& decision, const RunOnRelease& before,
                           const RunOnRelease& after);

}  // namespace schedscope
