#pragma once

// Recounts from the stored objects what the scheduler keeps up piece by piece. Each check throws
// std::logic_error, naming what does not hold.

#include "sim/world.h"

namespace schedscope::simulation {

void check_node_infos(const World& world);
void check_indexes(const World& world);
// Each pod is in exactly one place, and none stays unschedulable past the flush.
void check_places(const World& world);
// For a pod that has just been assumed.
void check_room(const World& world, const Pod& pod);
void check_devices(const World& world);

}  // namespace schedscope::simulation
