#pragma once

#include "sim/scenario.h"

namespace schedscope {

// As a scenario's `featureGates`: those on the command line of the dump's scheduler or, without
// that, those that are off by default although the dump holds their fields. `own` is the release of
// its kubelets.
Json gates_of_dump(std::span<const Step::Item> cluster, const Release& own, const Release& played);

}  // namespace schedscope
