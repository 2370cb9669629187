#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Cluster Autoscaler's loop: it grows node groups for Pending pods, and removes unneeded nodes.
const Controller& autoscaler_controller();

// For news that is no change to an object. Does nothing if the scenario has no autoscaler.
void wake_autoscaler(const ControllerContext& context);

// For questions about the nodes that are there.
void leave_out_autoscaler(std::vector<const Controller*>& controllers);

}  // namespace schedscope
