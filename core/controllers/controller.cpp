#include "controllers/controller.h"

namespace schedscope {

void WorkQueue::add(const Controller& controller, const std::string& key, Millis due,
                    bool is_reminder) {
  const auto [held, is_new] = tickets_.try_emplace({controller.id(), key, is_reminder});
  if (is_new && is_reminder) ++reminders_;
  if (!is_new) {
    if (held->second.first <= due) return;
    items_.cancel(held->second);
  }
  held->second = items_.add(due, {&controller, key, is_reminder});
}

Millis WorkQueue::last_due_by(Millis limit) const {
  Millis last = 0;
  for (const auto& [item, ticket] : tickets_) {
    const auto& [controller, key, is_reminder] = item;
    if (!is_reminder && ticket.first <= limit) last = std::max(last, ticket.first);
  }
  return last;
}

WorkQueue::Item WorkQueue::take_next() {
  Item item = items_.take_next();
  tickets_.erase({item.controller->id(), item.key, item.is_reminder});
  if (item.is_reminder) --reminders_;
  return item;
}

bool ControllerContext::runs(Symbol name) const {
  return std::ranges::find(running, name, &Controller::name) != running.end();
}

Caller ControllerContext::because(std::string why) const {
  return {now, trace, warnings, self.name(), std::move(why)};
}

}  // namespace schedscope
