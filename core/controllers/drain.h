#pragma once

// kubectl drain, and the Eviction API that it calls. These act for the user, so they work whichever
// controllers a scenario lists.

#include "api/policies.h"
#include "controllers/controller.h"

namespace schedscope {

// Keeps trying the evictions that a budget refused.
const Controller& drain_controller();

// A DaemonSet would only make the pod again, and a static pod is not the API server's to delete.
bool stays_through_drain(const Pod& pod);

// Those that an eviction of the pod must ask.
std::vector<const PodDisruptionBudget*> budgets_over(const Pod& pod, const ObjectStore& objects);

// The one for which a drain that is under way cannot evict the pod, or null. `state` is the
// controllers'.
const PodDisruptionBudget* budget_against_drain(const StateByType& state, const Pod& pod,
                                                const ObjectStore& objects);

// The key of a pod that the node's drain waits for, and why its eviction was refused, if it was. A
// pod that was refused comes first. The key is empty if there is none.
std::pair<std::string, Reason> pod_holding_drain(const StateByType& state, Symbol node);

// `context` is the drain controller's, for both.

// Cordons the node, and begins to evict its pods.
void start_drain(const ControllerContext& context, const Node& node);
// Tries once. Returns why it was refused, or no reason.
Reason evict_once(const ControllerContext& context, const Pod& pod,
                  const Reason& why = Reason("Eviction.Evicted"));

}  // namespace schedscope
