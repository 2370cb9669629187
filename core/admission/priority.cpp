// Priority: a pod gets its priority and preemption policy from its PriorityClass, or from the
// default one, and a PodGroup its priority. Only one class may be the default.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "api/pod.h"
#include "api/pod_group.h"
#include "api/policies.h"

namespace schedscope {
namespace {

// Null for a system class that is not stored, and for a pod with no class if there is no default.
const PriorityClass* priority_class_named(const Field& name, const ObjectStore& objects) {
  const PriorityClass* chosen = nullptr;
  if (name.text().empty()) {
    objects.each<PriorityClass>([&](const PriorityClass& each) {
      if (each.is_global_default && (!chosen || each.value < chosen->value)) chosen = &each;
    });
    return chosen;
  }
  chosen = objects.find<PriorityClass>(name.text()).get();
  if (!chosen && !system_priority(name.text()))
    name.fail(Reason("Priority.NoSuchClass").with("name", name.text()));
  return chosen;
}

// Returns the class.
const PriorityClass* set_priority(const Field& spec, const ObjectStore& objects) {
  const Field name = spec["priorityClassName"];
  const PriorityClass* chosen = priority_class_named(name, objects);
  const std::int32_t value = chosen ? chosen->value : system_priority(name.text()).value_or(0);
  if (spec["priority"].int32(value) != value)
    spec["priority"].fail(Reason("Priority.OtherValue").with("priority", value));
  if (chosen) spec.json()["priorityClassName"] = chosen->name();
  spec.json()["priority"] = value;
  return chosen;
}

void set_preemption_policy(const Field& spec, const PriorityClass* chosen) {
  const std::string_view policy = !chosen || chosen->may_preempt ? "PreemptLowerPriority" : "Never";
  if (spec["preemptionPolicy"] && spec["preemptionPolicy"].text() != policy)
    spec["preemptionPolicy"].fail(Reason("Priority.OtherPolicy").with("policy", policy));
  spec.json()["preemptionPolicy"] = policy;
}

void refuse_second_default(const AdmissionRequest& request) {
  const Field is_default = request.root["globalDefault"];
  const auto* old = as<PriorityClass>(request.old);
  if (!is_default.flag() || (old ? old->is_global_default : !request.admits)) return;
  request.objects.each<PriorityClass>([&](const PriorityClass& other) {
    if (other.is_global_default && other.key != request.metadata.key)
      is_default.fail(Reason("Priority.SecondDefault").with("other", other.title()));
  });
}

}  // namespace

void admit_priority(const AdmissionRequest& request) {
  if (request.is_for<PriorityClass>()) refuse_second_default(request);
  if (request.is_for<PodGroup>() && request.admits && !request.old &&
      request.root.behaviour().workload_aware_preemption) {
    set_priority(request.root["spec"].required(), request.objects);
  }
  if (!request.is_for<Pod>()) return;
  const Field spec = request.root["spec"];
  if (request.admits) {
    set_preemption_policy(spec, set_priority(spec, request.objects));
  } else if (!request.old && spec["priorityClassName"] && !spec["priority"]) {
    spec["priorityClassName"].warn("Priority.Skipped");
  }
}

}  // namespace schedscope
