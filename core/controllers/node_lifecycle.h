#pragma once

// The parts of the `node-lifecycle` controller.

#include "controllers/controller.h"

namespace schedscope {

// Turns a cordon and a node's conditions into taints.
const Controller& node_taint_controller();
// Acts on the pods of a node that is tainted NoExecute, not ready, or deleted.
const Controller& node_eviction_controller();

struct TaintEviction {
  const Taint* taint = nullptr;
  Millis at = 0;
};

// When a NoExecute taint will evict the pod, if nothing changes. `state` is the controllers'.
std::optional<TaintEviction> coming_eviction(const StateByType& state, const Pod& pod, Millis now);
// Whether its node has NoExecute taints, and it tolerates them all for ever.
bool outlasts_taints(const StateByType& state, const Pod& pod);

}  // namespace schedscope
