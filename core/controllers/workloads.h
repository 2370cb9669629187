#pragma once

// The parts of the `workloads` controller, each in a file of its own.

#include "api/workloads.h"
#include "controllers/controller.h"

namespace schedscope {

const Controller& deployment_controller();
const Controller& replica_set_controller();
const Controller& replication_controller();
const Controller& stateful_set_controller();
const Controller& daemon_set_controller();
const Controller& job_controller();
const Controller& job_finalizer_controller();
const Controller& disruption_controller();

// Whether the set would make a pod for the node.
bool daemon_should_run(const DaemonSet& set, const Node& node);

}  // namespace schedscope
