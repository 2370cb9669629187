#pragma once

#include <functional>
#include <string>

#include "sim/world.h"
#include "simulation/wake_ups.h"

namespace schedscope::simulation {

struct Counts {
  std::int64_t steps = 0;
  std::int64_t moves = 0;
  std::int64_t decisions = 0;
  std::int64_t placements = 0;
  std::int64_t preemptions = 0;
  std::int64_t members_placed = 0;  // By group cycles.
  std::int64_t seeks = 0;
  std::int64_t loops = 0;
  WakeUpCounts wake_ups;
};

struct Finding {
  std::string broken;    // What should have held.
  std::string scenario;  // As JSON, ending with the step at which it did not.
};

// Writes a random scenario step by step, plays it, and checks each move. The seed also picks the
// release, the controllers and whether there is a trace. `tamper` is called after each move, to
// show that the checks can fail.
std::optional<Finding> simulate(std::uint64_t seed, int steps, Counts& counts,
                                const std::function<void(World&)>& tamper = {});

}  // namespace schedscope::simulation
