#pragma once

#include "diagnose/fixes/group_fixes.h"

namespace schedscope {

// What holds for every waiting member of a group.
struct GroupDiagnosis {
  std::string_view status;
  Reason summary;
  Survey survey;  // Of the stuck member, if there is one.
  std::vector<GroupFix> fixes;
};

// It is worked out once for each group, and lasts as long as the cluster.
const GroupDiagnosis& diagnose_group(LoadedCluster& cluster, const GroupStanding& standing,
                                     bool thorough);

}  // namespace schedscope
