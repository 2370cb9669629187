#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Every node of the zone, in a group or not, stops answering, and no machine can start there.
// Both throw an InputError if no node and no group has the zone.
void lose_zone(const ControllerContext& context, Symbol zone);
void restore_zone(const ControllerContext& context, Symbol zone);

}  // namespace schedscope
