#pragma once

#include "diagnose/findings.h"
#include "sim/world.h"

namespace schedscope {

// Which events wake a pod that has been tried or is gated.
Retries retries_of(const World& world, const QueuedPodInfo& info, const Survey& survey);

}  // namespace schedscope
