#include "controllers/controller.h"

#include "admission/resource_quota.h"
#include "controllers/quota_retries.h"
#include "controllers/refusal.h"

namespace schedscope {

void WorkQueue::add(const Controller& controller, const std::string& key, Millis due,
                    bool is_deadline) {
  const auto [held, is_new] = tickets_.try_emplace({controller.id(), key, is_deadline});
  if (is_new && is_deadline) ++deadlines_;
  if (!is_new) {
    if (held->second.first <= due) return;
    items_.cancel(held->second);
  }
  held->second = items_.add(due, {&controller, key, is_deadline});
}

void WorkQueue::cancel_deadline(const Controller& controller, const std::string& key) {
  const auto held = tickets_.find({controller.id(), key, true});
  if (held == tickets_.end()) return;
  items_.cancel(held->second);
  tickets_.erase(held);
  --deadlines_;
}

Millis WorkQueue::last_due_by(Millis limit) const {
  Millis last = 0;
  for (const auto& [item, ticket] : tickets_) {
    const auto& [controller, key, is_deadline] = item;
    if (!is_deadline && ticket.first <= limit) last = std::max(last, ticket.first);
  }
  return last;
}

WorkQueue::Item WorkQueue::take_next() {
  Item item = items_.take_next();
  tickets_.erase({item.controller->id(), item.key, item.is_deadline});
  if (item.is_deadline) --deadlines_;
  return item;
}

ControllerContext ControllerContext::acting_as(const Controller& other) const {
  return {other, now,   behaviour, api,     work,      state,
          rng,   trace, warnings,  running, scheduler, quota_retries};
}

bool ControllerContext::runs(Symbol name) const {
  return std::ranges::find(running, name, &Controller::name) != running.end();
}

Caller ControllerContext::because(const Reason& why) const {
  return {now, trace, warnings, self.name(), trace.enabled() ? why : Reason()};
}

ObjectRef ControllerContext::create(std::string_view manifest, const Reason& why) const {
  try {
    return api.apply(because(why), manifest);
  } catch (const InputError& error) {
    if (!retry_if_over_quota(manifest, error))
      trace.add(refusal_of(manifest, objects(), self.name(), error));
    throw;
  }
}

bool ControllerContext::retry_if_over_quota(std::string_view manifest,
                                            const InputError& error) const {
  if (!is_quota_refusal(error)) return false;
  quota_retries.note(refusal_of(manifest, objects(), self.name(), error));
  return true;
}

void ControllerContext::record_update(const Object& object, const Reason& why) const {
  if (!trace.enabled()) return;
  trace.add(ObjectRecord{"updated", object_name(object), self.name(), why});
}

}  // namespace schedscope
