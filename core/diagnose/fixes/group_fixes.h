#pragma once

#include "diagnose/blockers/group_standing.h"

namespace schedscope {

// A proved fix for a group, which need not place every member.
struct GroupFix {
  Fix fix;
  std::shared_ptr<const PlacedPods> placed;  // Every waiting pod that it places, by key.
};

// `survey` is the stuck member's, if there is one.
std::vector<GroupFix> find_group_fixes(LoadedCluster& cluster, const GroupStanding& standing,
                                       const Survey& survey, bool thorough);

// Those that place the member, least disturbing first, and no two of a kind.
std::vector<Fix> fixes_for_member(std::span<const GroupFix> fixes, const Pod& member,
                                  bool thorough);

}  // namespace schedscope
