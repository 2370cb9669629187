#include "scheduler/group_condition.h"

#include "base/json_writer.h"

namespace schedscope {

std::optional<Condition> condition_after(const GroupDecision& decision,
                                         const Behaviour& behaviour) {
  if (decision.members_disagree && !behaviour.group_members_must_agree) return std::nullopt;
  const Symbol type = group_condition_type(behaviour);
  if (decision.outcome == GroupOutcome::Scheduled) return {{type, kTrue, Symbol("Scheduled")}};
  const bool is_error = decision.outcome == GroupOutcome::Error;
  return {{type, kFalse, Symbol(is_error ? "SchedulerError" : "Unschedulable"), decision.message}};
}

void patch_group_condition(Handle& handle, Symbol key, const Condition& condition) {
  const PodGroupRef group = handle.objects.find<PodGroup>(key.view());
  if (!group) return;
  // True says that the group has once been placed, so it is never taken back.
  const Condition* shown = find_condition(group->conditions, condition.type);
  if (shown && (*shown == condition || shown->status == kTrue)) return;
  std::vector<Condition> conditions = group->conditions;
  set_condition(conditions, condition);
  JsonWriter patch;
  patch.object([&] {
    patch.key("status").object([&] {
      patch.key("conditions").objects(conditions, [&](const Condition& each) {
        patch.field("type", each.type);
        patch.field("status", each.status);
        patch.field("reason", each.reason);
        patch.field("message", each.message);
      });
    });
  });
  handle.api.patch(*group, patch.take());
}

}  // namespace schedscope
