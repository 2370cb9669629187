#pragma once

#include "sim/scenario.h"

namespace schedscope {

// Decides which release a scenario plays on, and which gates its dump tells of. Writes both into
// `head`, the scenario's fields, as if it had stated them. What it does state stays.
ReleaseChoice choose_release(Json& head, std::span<const Step::Item> cluster, Warnings& warnings);

}  // namespace schedscope
