#include "sim/timeline.h"

namespace schedscope {

Timeline::Timeline(const std::shared_ptr<const Scenario>& scenario)
    : history_(scenario, kCheckpointBudget) {}

bool Timeline::advance() {
  const std::size_t recorded = frames_.empty() ? 0 : frames_.back().records_end;
  while (trace_.records().size() == recorded) {
    const std::size_t step = head().step();
    const std::size_t events = trace_.events().size();
    if (!advance_head()) return false;
    if (head().step() == step) continue;
    frames_.back().ticks = history_.head().ticks() - 1;
    frames_.back().events_end = events;
  }
  Frame frame{history_.head().ticks(), trace_.records().size(), trace_.events().size()};
  frame.ticks_before = frame.ticks - 1;
  // Status updates leave no record. A controller's of this instant belong to this frame, as does
  // the patch that follows a failed attempt; a tick that does leave a record begins the next one.
  const Millis began = head().now();
  const Millis patched_by = began + kApiCallTime;
  frame.own_ticks = frame.ticks;
  const auto status_may_follow = [&] {
    return head().has_controller_due_now() ||
           (head().scheduler().is_in_cycle() && head().next_due() <= patched_by);
  };
  while (status_may_follow() && advance_head() && trace_.records().size() == frame.records_end) {
    frame.ticks = history_.head().ticks();
    if (head().now() == began) frame.own_ticks = frame.ticks;
  }
  frames_.push_back(frame);
  return true;
}

const World& Timeline::world_at(std::size_t frame) {
  return history_.seek(frames_.at(frame).ticks).world();
}

const World& Timeline::world_to_cut_at(std::size_t frame) {
  return history_.seek(frames_.at(frame).own_ticks).world();
}

const World& Timeline::world_before(std::size_t frame) {
  return history_.seek(frames_.at(frame).ticks_before).world();
}

std::span<const TraceRecord> Timeline::records_of(std::size_t frame) const {
  const std::size_t start = frame == 0 ? 0 : frames_.at(frame - 1).records_end;
  return std::span(trace_.records()).subspan(start, frames_.at(frame).records_end - start);
}

}  // namespace schedscope
