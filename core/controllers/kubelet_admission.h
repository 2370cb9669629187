#pragma once

// What a kubelet decides from the pods that it has already taken on, which `node` holds.
// Upstream: pkg/kubelet/lifecycle/predicate.go, and pkg/kubelet/allocation for resizes.

#include "api/policies.h"
#include "manifest/json_slices.h"
#include "scheduler/admission_check.h"

namespace schedscope {

struct KubeletRefusal {
  Symbol reason;
  std::string message;
};

// A static pod is too. Its mirror is owned by its node.
inline bool is_critical(const Pod& pod) {
  return pod.priority() >= kLowestCriticalPriority ||
         (pod.controller && pod.controller->kind == Node::kKind);
}

enum class Shortages : std::uint8_t { Refused, Ignored };

bool is_shortage_for_kubelet(const AdmissionFailure& failure, const Pod& pod, const NodeInfo& node);
std::optional<KubeletRefusal> refusal_to_run(const Pod& pod, const NodeInfo& node,
                                             Shortages shortages = Shortages::Refused);
// For the node's MemoryPressure, DiskPressure and PIDPressure.
std::optional<KubeletRefusal> refusal_under_pressure(const Pod& pod, const Node& node);

// `allocated` is the pod at the size that it has been given. The reason is Infeasible or Deferred.
std::optional<KubeletRefusal> refusal_to_resize(const Pod& pod, const Pod& allocated,
                                                const NodeInfo& node);
// A merge patch which says that the pod's containers run at the sizes in `in_force`.
Json resize_status(const Pod& pod, const PodSpec& in_force,
                   const std::optional<KubeletRefusal>& refusal);

}  // namespace schedscope
