#pragma once

// All of a real release's feature gates, of which only some are modelled.

#include "release/releases.h"

namespace schedscope {

struct RealGate : FeatureGate {
  std::string_view group;  // "AllAlpha" or "AllBeta", if one of those switches it too.
  std::vector<std::string_view> depends_on;
};

// With their defaults. `minor` is the 34 of 1.34.
std::vector<RealGate> real_gates_of(std::int64_t minor);

// Gives the release a scenario's `featureGates`. Refuses what the real programs would not start
// with, and warns of gates that are not modelled.
void set_feature_gates(Release& release, const Field& wanted);

}  // namespace schedscope
