#pragma once

#include "autoscaler/fleet.h"
#include "autoscaler/settings.h"
#include "scheduler/scheduler.h"

namespace schedscope {

// What the autoscaler keeps from one loop to the next about nodes that may go.
struct ScaleDownMemory {
  // A node that could not go is left alone for a while.
  struct Kept {
    Reason why;
    std::string pod;
    Millis until = 0;
  };
  struct Removal {
    Millis began = 0;
    bool drains = false;
    bool cordoned = false;
  };

  std::map<Symbol, Millis> unneeded_since;
  std::map<Symbol, Kept> kept;
  std::map<Symbol, Removal> removals;
  Millis paused_until = 0;  // After a scale-up, or a drain that failed.
};

// All that the autoscaler's decisions read. They change nothing, so the same code also tells people
// what it would do at any moment. Nothing that it refers to may change while it is in use.
struct Situation {
  // `state` is the controllers'.
  Situation(Millis now, UnixSeconds epoch, const ObjectStore& objects, const Scheduler& scheduler,
            const StateByType& state);
  explicit Situation(const ControllerContext& context);

  const Behaviour& behaviour() const { return scheduler.state().behaviour; }
  // A time of the calendar on the simulated clock.
  Millis time_of(UnixSeconds time) const { return (time - epoch) * kSecond; }
  // The first loop at or after `time`.
  Millis loop_at(Millis time) const { return round_up(time, settings.scan_interval); }
  // It neither asks for a node nor keeps one.
  bool is_expendable(const Pod& pod) const { return pod.priority() < settings.expendable_below; }
  // Why it does nothing at all, or no reason.
  Reason why_halted() const;

  Millis now;
  UnixSeconds epoch;
  const ObjectStore& objects;
  const Scheduler& scheduler;
  const StateByType& state;
  const AutoscalerSettings& settings;
  const Fleet& fleet;
  const ScaleDownMemory& memory;
  std::vector<Roster> rosters;
};

const AutoscalerSettings& settings_in(const StateByType& state);
// Whether the autoscaler takes a cluster or a group with so many nodes down to be broken.
bool has_too_many_unready(std::int64_t unready, std::int64_t nodes);

}  // namespace schedscope
