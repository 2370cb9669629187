#pragma once

#include <string>

#include "sim/world.h"

namespace schedscope::simulation {

// What a newly built scheduler decides for a pod. Of the world's own it is told only what is
// history in Kubernetes too: the order of nodes and pods, assumptions, nominations, the random
// generator, and the two things that Kubernetes lets go stale (image counts and shared ports).
struct SecondOpinion {
  // `settings` is the scenario without objects or steps.
  SecondOpinion(const std::shared_ptr<const std::string>& settings, const World& world,
                const Pod& pod, std::size_t start);

  // Throws std::logic_error if the attempt, or its record among those traced, says otherwise.
  void compare(const Scheduler::Attempt& attempt, const Trace& trace) const;

  Uid pod;
  bool is_gated = false;
  Decision decision;
  AttemptDetail detail;
  std::size_t next_start;
};

}  // namespace schedscope::simulation
