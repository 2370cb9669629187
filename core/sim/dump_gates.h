#pragma once

#include "sim/scenario.h"

namespace schedscope {

// As a scenario's `featureGates`: those on the command line of the dump's scheduler or, without
// that, those that are off in the release although the dump holds their fields.
Json gates_of_dump(std::span<const Step::Item> cluster, const Release& release);

}  // namespace schedscope
