#pragma once

#include <map>

#include "sim/world.h"

namespace schedscope {

// A run that can be looked at in any of its moments. The scenario is the truth; copies of the
// world at intervals only save replaying it from the start.
class Timeline {
 public:
  // A move that left something in the trace.
  struct Frame {
    std::uint64_t moves = 0;  // Made so far, this one included.
    std::size_t records_end = 0;
    std::size_t events_end = 0;
  };

  explicit Timeline(const std::shared_ptr<const Scenario>& scenario);

  // Runs to the end of the next frame. False if there is none.
  bool advance();
  // Just after the frame. The reference lasts until the next call.
  const World& world_at(std::size_t frame);
  std::span<const TraceRecord> records_of(std::size_t frame) const;

  const World& head() const { return head_; }
  const Trace& trace() const { return trace_; }
  const std::vector<Frame>& frames() const { return frames_; }

 private:
  bool move_head();
  void keep_checkpoint();

  World head_;
  std::uint64_t head_moves_ = 0;
  Trace trace_{true};
  std::vector<Frame> frames_;

  std::map<std::uint64_t, World> checkpoints_;  // By moves made.
  std::uint64_t checkpoint_interval_ = 256;
  World cursor_;
  std::uint64_t cursor_moves_ = 0;
};

}  // namespace schedscope
