#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Runs the controllers for one workload alone, in a world that has had none, so that the cost does
// not grow with the cluster. The first object that it sees change must be that workload. It is the
// kubelet too: a pod runs once it has a node, and is gone soon after it is deleted.
const Controller& one_workload_controller();

}  // namespace schedscope
