#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Runs the controllers for one workload alone, in a world that has had none, so that the cost does
// not grow with the cluster. The first object that it sees change must be that workload. There is
// no kubelet: a pod is ready once it has a node, and gone once it is deleted.
const Controller& understudy();

}  // namespace schedscope
