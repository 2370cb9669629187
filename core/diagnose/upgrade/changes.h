#pragma once

#include "release/releases.h"

namespace schedscope {

// A flag of Behaviour in which two releases differ.
struct ReleaseChange {
  bool Behaviour::* flag;
  Reason description;        // What is true while the flag is set. Its code names the change.
  bool starts = false;       // It is set in the second release, and not in the first.
  std::string_view release;  // The first on the way in which it is as in the second.
};

// In the order in which they come on the way from one to the other.
std::vector<ReleaseChange> changes_between(const Release& from, const Release& to,
                                           const Json& stated_gates);

}  // namespace schedscope
