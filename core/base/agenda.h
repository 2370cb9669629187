#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "base/sim_time.h"

namespace schedscope {

// Timers as plain data: ordered by time, then by when they were set.
template <class Task>
class Agenda {
 public:
  using Ticket = std::pair<Millis, std::uint64_t>;

  Ticket add(Millis due, Task task) {
    return tasks_.emplace(Ticket(due, ++added_), std::move(task)).first->first;
  }
  // After everything else that is due at that time, whenever it is added.
  void add_last(Millis due, Task task) {
    tasks_.emplace(Ticket(due, ++added_ + UINT64_MAX / 2), std::move(task));
  }
  void cancel(const Ticket& ticket) { tasks_.erase(ticket); }

  bool empty() const { return tasks_.empty(); }
  std::optional<Millis> next_due() const {
    return empty() ? std::nullopt : std::optional(tasks_.begin()->first.first);
  }
  Task take_next() { return std::move(tasks_.extract(tasks_.begin()).mapped()); }

 private:
  std::map<Ticket, Task> tasks_;
  std::uint64_t added_ = 0;
};

}  // namespace schedscope
