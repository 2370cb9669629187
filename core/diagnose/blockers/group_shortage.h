#pragma once

#include "diagnose/blockers/group_standing.h"

namespace schedscope {

// What some nodes would need more of, for a gang to start.
struct GroupShortage {
  std::map<Symbol, std::int64_t, std::less<>> amounts;  // By resource, in all.
  std::vector<std::string> nodes;
};

// Nothing unless the gang starts in a replay with that much more. `survey` is the stuck member's.
std::optional<GroupShortage> shortage_of(Sandbox& sandbox, const GroupStanding& standing,
                                         const Survey& survey);

}  // namespace schedscope
