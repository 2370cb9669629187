#pragma once

// A kubelet makes room for a critical pod that lacks only resources. It asks no budget.
// Upstream: pkg/kubelet/preemption.

#include "controllers/kubelet_admission.h"

namespace schedscope {

struct KubeletVictims {
  std::vector<PodRef> pods;
  std::optional<KubeletRefusal> refusal;  // If no choice of pods would do.
};

KubeletVictims victims_for_critical(const Pod& pod, const NodeInfo& node);

}  // namespace schedscope
