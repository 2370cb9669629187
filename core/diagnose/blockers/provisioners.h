#pragma once

// What a dump shows of the programs that make volumes. The scheduler takes them on trust.

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// Whether some node has registered a CSI driver of that name.
bool is_on_a_node(Symbol driver, const ObjectStore& objects);
// It is named as a CSI driver is, and the input's CSINodes show that no node has it.
bool is_known_to_lack(Symbol provisioner, const ObjectStore& objects);

// Set if a claim of the pod needs a provisioner that is missing, or that the cluster has already
// asked in vain. It has the operand "claim".
std::optional<Rejection> awaited_provisioner(const LoadedCluster& cluster, const Pod& pod);

}  // namespace schedscope
