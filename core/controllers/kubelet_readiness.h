#pragma once

// Whether a running pod is ready. No probe is run: an annotation stands in for them all.
// Upstream: pkg/kubelet/status/generate.go.

#include "controllers/controller.h"

namespace schedscope {

// Why a pod is not ready.
struct Unreadiness {
  Condition condition;
  Reason why;
  std::optional<Millis> ends_in;
};

inline bool states_readiness(const Pod& pod) {
  const PodConduct* conduct = pod.script.conduct.get();
  return conduct && (conduct->ready_after || conduct->is_never_ready);
}

// `age` is how long it has run, if it was started in this run. It may warn.
std::optional<Unreadiness> unreadiness_of(const ControllerContext& context, const Pod& pod,
                                          std::optional<Millis> age);

// When the run ends. Silent if each of its gates has a condition, or needs none.
void warn_of_unset_gate(const ControllerContext& context, const Pod& pod);

}  // namespace schedscope
