#pragma once

// What a kubelet decides from the pods that it has already taken on, which `node` holds.
// Upstream: pkg/kubelet/lifecycle/predicate.go, and pkg/kubelet/allocation for resizes.

#include "cluster/node_info.h"
#include "manifest/json_slices.h"

namespace schedscope {

struct KubeletRefusal {
  Symbol reason;
  std::string message;
};

std::optional<KubeletRefusal> refusal_to_run(const Pod& pod, const NodeInfo& node);

// `allocated` is the pod at the size that it has been given. The reason is Infeasible or Deferred.
std::optional<KubeletRefusal> refusal_to_resize(const Pod& pod, const Pod& allocated,
                                                const NodeInfo& node);
// A merge patch which says that the pod's containers run at the sizes in `in_force`.
Json resize_status(const Pod& pod, const PodSpec& in_force,
                   const std::optional<KubeletRefusal>& refusal);

}  // namespace schedscope
