#include "controllers/controller.h"

namespace schedscope {

void WorkQueue::add(const Controller& controller, const std::string& key, Millis due,
                    bool is_reminder) {
  const Ticket ticket{due, ++added_};
  const auto [held, is_new] = tickets_.try_emplace({controller.id(), key, is_reminder}, ticket);
  if (is_new && is_reminder) ++reminders_;
  if (!is_new) {
    if (held->second.first <= due) return;
    items_.erase(std::exchange(held->second, ticket));
  }
  items_[ticket] = {&controller, key, is_reminder};
}

std::optional<Millis> WorkQueue::next_due() const {
  return items_.empty() ? std::nullopt : std::optional(items_.begin()->first.first);
}

WorkQueue::Item WorkQueue::take_next() {
  Item item = std::move(items_.extract(items_.begin()).mapped());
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
