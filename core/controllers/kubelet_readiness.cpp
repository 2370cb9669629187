#include "controllers/kubelet_readiness.h"

#include "controllers/ownership.h"

namespace schedscope {
namespace {

// Then that cluster has a controller for the pod's gates.
bool stems_from_cluster(const Pod& pod, const ObjectStore& objects) {
  const ObjectRef owner = find_owner(objects, pod);
  const ObjectRef top = owner ? find_owner(objects, *owner) : nullptr;
  return !pod.given_uid.empty() || (owner && !owner->given_uid.empty()) ||
         (top && !top->given_uid.empty());
}

std::optional<Unreadiness> unready_containers(const Pod& pod, std::optional<Millis> age) {
  if (!states_readiness(pod)) return std::nullopt;
  std::vector<Symbol> names;
  for (const Container& container : pod.spec->containers) {
    if (container.role != Container::Role::Init) names.push_back(container.name);
  }
  const Condition condition{kReady, kFalse, Symbol("ContainersNotReady"),
                            cat("containers with unready status: [", join(names, " "), ']')};
  const auto& delay = pod.script.conduct->ready_after;
  if (!delay) return Unreadiness{condition, Reason("Readiness.Never")};
  if (!age || *age >= *delay) return std::nullopt;
  return Unreadiness{condition,
                     Reason("Readiness.NotYet").with("duration", format_duration(*delay)),
                     *delay - *age};
}

std::optional<Unreadiness> shut_gate(const ControllerContext& context, const Pod& pod) {
  for (const Symbol gate : pod.spec->readiness_gates) {
    const Condition* stated = find_condition(pod.conditions, gate);
    if (stated ? stated->status == kTrue : states_readiness(pod)) continue;
    if (!stated && stems_from_cluster(pod, context.objects())) {
      if (pod.phase == PodPhase::Pending)
        context.warnings.add(pod.title(), Reason("Readiness.GateTakenAsOpen"));
      continue;
    }
    const std::string message = stated ? cat("the status of pod readiness gate \"", gate,
                                             "\" is not \"True\", but ", stated->status)
                                       : cat("corresponding condition of pod readiness gate \"",
                                             gate, "\" does not exist.");
    return Unreadiness{{kReady, kFalse, Symbol("ReadinessGatesNotReady"), message},
                       Reason("Readiness.GateShut").with("gate", gate)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unreadiness> unreadiness_of(const ControllerContext& context, const Pod& pod,
                                          std::optional<Millis> age) {
  if (!states_readiness(pod) && pod.spec->readiness_gates.empty()) return std::nullopt;
  require_full_engine();
  if (auto containers = unready_containers(pod, age)) return containers;
  return shut_gate(context, pod);
}

void warn_of_unset_gate(const ControllerContext& context, const Pod& pod) {
  require_full_engine();
  if (states_readiness(pod) || stems_from_cluster(pod, context.objects())) return;
  for (const Symbol gate : pod.spec->readiness_gates) {
    if (find_condition(pod.conditions, gate)) continue;
    context.warnings.add(pod.title(), Reason("Readiness.NobodySetsGate").with("gate", gate));
  }
}

}  // namespace schedscope
