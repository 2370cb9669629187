#pragma once

#include "sim/scenario.h"

namespace schedscope {

// Whether the pod has a controller that nothing here plays: the input lacks it, or its kind is not
// modelled.
bool has_unseen_owner(const Pod& pod, const ObjectStore& objects);

// If the scenario runs the workloads' controllers, adds one that replaces each such pod that is
// deleted with a copy of it, as its real owner would.
void add_stand_in_owner(Scenario& scenario);

}  // namespace schedscope
