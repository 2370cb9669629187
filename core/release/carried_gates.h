#pragma once

#include <nlohmann/json.hpp>

#include "release/releases.h"

namespace schedscope {

// Feature gates that may have been meant for another release.
struct CarriedGates {
  Release release;  // With those that are kept.
  Json kept = Json::object();
  std::vector<std::string> left_out;  // The release lacks them, or has locked them otherwise.
  Reason conflict;                    // Why it would not start even with the rest, if so.
};

// `gates` is as a scenario's `featureGates`.
CarriedGates carry_gates(const Json& gates, const Release& to);

}  // namespace schedscope
