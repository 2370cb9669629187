#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Whether the pod has a controller that nothing here plays: the input lacks it, or its kind is not
// modelled.
bool has_unseen_owner(const Pod& pod, const ObjectStore& objects);

// Replaces each such pod that is deleted with a copy of it, as its real owner would.
const Controller& stand_in_owner();

}  // namespace schedscope
