#pragma once

#include "controllers/controller.h"
#include "controllers/kubelet_admission.h"

namespace schedscope {

// Every node's kubelet: admits, starts, resizes, finishes and stops the pods bound to it.
const Controller& kubelet();
// Its eviction manager, which acts when the pods' stated use is more than the node has.
const Controller& node_pressure_controller();

// The unfinished pods that the node's kubelet has heard of.
std::vector<PodRef> pods_of_kubelet(const ControllerContext& context, Symbol node);
// Ends the pod as Failed, at once. `disruption` is the message of its DisruptionTarget condition.
void kill_pod(const ControllerContext& context, const Pod& pod, const Reason& why,
              const KubeletRefusal& cause, std::string disruption);

}  // namespace schedscope
