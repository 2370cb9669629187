#include "controllers/pod_actions.h"

namespace schedscope {

bool is_ready(const ControllerContext& context, const Pod& pod) {
  return is_ready(pod, true) || (is_ready(pod, false) && !context.runs(kKubelet));
}

bool is_ready(const Pod& pod, bool has_kubelet) {
  if (!pod.is_assigned() || pod.is_finished()) return false;
  if (const Condition* ready = find_condition(pod.conditions, kReady))
    return ready->status == kTrue;
  return pod.phase == PodPhase::Running || !has_kubelet;
}

Symbol readiness_of(const Node& node) {
  const Condition* ready = find_condition(node.conditions, kReady);
  return ready ? ready->status : kTrue;
}

void change_pod(const ControllerContext& context, const Pod& pod, const Reason& why,
                const std::function<void(Pod&)>& edit) {
  context.record_update(pod, why);
  context.api.update_pod(pod, edit);
}

void delete_pod(const ControllerContext& context, const Pod& pod, const Reason& why) {
  const auto grace = context.runs(kKubelet) ? std::nullopt : std::optional<std::int64_t>(0);
  context.api.remove(context.because(why), pod, grace);
}

void mark_disrupted(const ControllerContext& context, const Pod& pod, Symbol reason,
                    std::string message) {
  context.api.update_pod(pod, [&](Pod& stored) {
    set_condition(stored.conditions, {kDisruptionTarget, kTrue, reason, std::move(message)});
  });
}

}  // namespace schedscope
