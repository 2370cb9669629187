#pragma once

// What the taints and labels of platforms, autoscalers and drivers mean.

#include "api/instance_shapes.h"
#include "api/node.h"
#include "api/pod.h"

namespace schedscope {

enum class TaintPurpose : std::uint8_t {
  Unknown,
  Unfit,    // Kubernetes or an agent finds something wrong with the node.
  StartUp,  // An agent takes it away once it runs on the node.
  Leaving,
  Serverless,
  Spot,
  Hardware,
  Reserved,
};

TaintPurpose purpose_of(const Taint& taint);

// It is about to be removed.
bool is_leaving(const Node& node);
// It stands for one pod, or for a service that runs pods. It is not a machine.
bool is_serverless(const Node& node);
bool is_fargate(const Node& node);
// The node runs Windows, and nothing in the pod asks for that. Few images would start there.
bool has_unasked_windows(const Labels& node, const Pod& pod);

inline const Symbol kKarpenterPoolLabel{"karpenter.sh/nodepool"};

// A CSI driver's own key for the zone. A node has it only once the driver runs there.
bool is_disk_zone_key(Symbol key);
// Kubernetes' own key, or a driver's.
bool is_zone_key(Symbol key);
bool is_instance_type_key(Symbol key);
// Kubernetes, a platform or a driver sets it to tell a fact, which relabelling would only falsify.
bool is_reserved_label(Symbol key);
// It follows from the kind of machine or from its pool, and so does not change alone.
bool describes_machine(Symbol key);

}  // namespace schedscope
