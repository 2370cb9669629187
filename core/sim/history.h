#pragma once

#include <list>

#include "sim/world.h"

namespace schedscope {

// A run that can be taken back to any of its ticks. The scenario is the truth; checkpoints, which
// are copies of the world, only save replaying it from the start. The embed's engines do without
// them, and so without the code that copies a world.
class History {
 public:
  // The world after a number of ticks.
  class Position {
   public:
    explicit Position(const std::shared_ptr<const Scenario>& scenario) : world_(scenario) {}

    bool advance(Trace& trace);
    void advance_to(std::uint64_t ticks);

    const World& world() const { return world_; }
    std::uint64_t ticks() const { return ticks_; }
    // The tick that began the pod's latest scheduling cycle, counting from 1.
    std::optional<std::uint64_t> last_attempt_of(Uid pod) const;
    // Roughly how long it takes to replay up to here, in ticks of the usual length.
    std::uint64_t effort() const { return effort_; }
    // Roughly what it costs to keep, given that `later` is kept too and shares much with it.
    std::size_t bytes_beside(const Position& later) const;

   private:
    World world_;
    std::uint64_t ticks_ = 0;
    std::uint64_t effort_ = 0;
    PagedMap<Uid, std::uint64_t> last_attempts_;
  };

  // Checkpoints thin out to stay within `checkpoint_budget` bytes.
  History(const std::shared_ptr<const Scenario>& scenario, std::size_t checkpoint_budget);

  // Runs the next tick. False at the end.
  bool advance(Trace& trace);
  const Position& head() const { return head_; }
  // The reference lasts until the next call.
  const Position& seek(std::uint64_t ticks);
  // The trace of one tick, counting from 1.
  Trace retrace(std::uint64_t tick) const;

  std::size_t checkpoint_count() const { return checkpoints_.size(); }
  std::size_t checkpoint_bytes() const;

 private:
  struct Checkpoint {
    Position position;
    std::size_t bytes = 0;  // Beside the next one.
  };

  const Position& latest_up_to(std::uint64_t ticks) const;
  bool is_checkpoint_due() const;
  void keep_checkpoint();

  std::shared_ptr<const Scenario> scenario_;
  Position head_;
  std::optional<Position> cursor_;
  std::list<Checkpoint> checkpoints_;  // Oldest first. The empty world at the start always stays.
  std::size_t checkpoint_budget_;
};

}  // namespace schedscope
