#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "manifest/field.h"

namespace schedscope {

struct Release {
  // A gate that this release lets a scenario turn on or off.
  struct Gate {
    std::string_view name;
    bool Behaviour::* flag;
  };

  std::string_view name;
  Behaviour behaviour;
  std::vector<Gate> gates;
  // Gates that are always on. A scenario may say so, but not turn them off.
  std::vector<std::string_view> locked_gates;
};

// The default first.
std::span<const Release> known_releases();

// From a scenario's `kubernetes`.
const Release& find_release(const Field& version);

// From a scenario's `kubernetes` and `featureGates`.
Behaviour resolve_behaviour(const Field& version, const Field& gates);

}  // namespace schedscope
