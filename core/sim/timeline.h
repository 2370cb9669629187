#pragma once

#include "sim/history.h"

namespace schedscope {

// A run with its whole trace, cut into frames that can be looked at in any order.
class Timeline {
 public:
  // A tick that left something in the trace.
  struct Frame {
    std::uint64_t ticks = 0;  // Run so far, this one included.
    std::size_t records_end = 0;
    std::size_t events_end = 0;
    // A frame takes in some silent ticks that come later: a status patch, and the rest of a step.
    // This counts only up to those of its own instant.
    std::uint64_t own_ticks = 0;
    std::uint64_t ticks_before = 0;  // Up to the one that left its records.
  };

  explicit Timeline(const std::shared_ptr<const Scenario>& scenario);

  // Runs to the end of the next frame. False if there is none.
  bool advance();
  // Just after the frame. The reference lasts until the next call.
  const World& world_at(std::size_t frame);
  // The same, in the frame's own instant.
  const World& world_to_cut_at(std::size_t frame);
  // Just before the frame: what a cycle that begins in it sees.
  const World& world_before(std::size_t frame);
  std::span<const TraceRecord> records_of(std::size_t frame) const;

  const World& head() const { return history_.head().world(); }
  const Trace& trace() const { return trace_; }
  const std::vector<Frame>& frames() const { return frames_; }

 private:
  static constexpr std::size_t kCheckpointBudget = 32U << 20U;

  bool advance_head() { return trace_.enabled() && history_.advance(trace_); }

  History history_;
  Trace trace_{true};
  std::vector<Frame> frames_;
};

}  // namespace schedscope
