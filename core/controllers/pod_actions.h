#pragma once

// What several controllers ask about pods, and do to them.

#include "controllers/controller.h"

namespace schedscope {

inline const Symbol kKubelet{"kubelet"};

// It counts as a replica.
inline bool is_active(const Pod& pod) { return !pod.is_finished() && !pod.is_terminating(); }
// With no kubelet to start it, a pod is ready once it has a node.
bool is_ready(const ControllerContext& context, const Pod& pod);
bool is_ready(const Pod& pod, bool has_kubelet);

// The status of the node's Ready condition. A node without one counts as ready.
Symbol readiness_of(const Node& node);

// Changes the pod's status, and says so in the trace.
void change_pod(const ControllerContext& context, const Pod& pod, const Reason& why,
                const std::function<void(Pod&)>& edit);
// Gracefully; or at once, where no kubelet would ever finish the deletion.
void delete_pod(const ControllerContext& context, const Pod& pod, const Reason& why);
// Sets the DisruptionTarget condition, which tells why a pod is about to be deleted.
void mark_disrupted(const ControllerContext& context, const Pod& pod, Symbol reason,
                    std::string message);

}  // namespace schedscope
