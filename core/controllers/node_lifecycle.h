#pragma once

// The parts of the `node-lifecycle` controller.

#include "controllers/controller.h"

namespace schedscope {

// Turns a cordon and a node's conditions into taints.
const Controller& node_taint_controller();
// Acts on the pods of a node that is tainted NoExecute, not ready, or deleted.
const Controller& node_eviction_controller();

}  // namespace schedscope
