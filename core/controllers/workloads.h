#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Keeps a ReplicaSet for the Deployment's template, and scales the others to zero at once.
const Controller& deployment_controller();
const Controller& replica_set_controller();

}  // namespace schedscope
