#pragma once

#include "diagnose/owners/refusals.h"

namespace schedscope {

// Adds the changes that suit the finding's cause. Each also raises any quota that would then be in
// the way, and is proved by playing the owner's controller.
void add_owner_fixes(LoadedCluster& cluster, const Shortage& shortage, Finding& finding);

}  // namespace schedscope
