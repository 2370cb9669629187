#pragma once

#include <map>
#include <set>

#include "controllers/controller.h"
#include "scheduler/scheduler.h"

namespace schedscope {

// Tells a step that would go on for ever from one that is only long.
//
// A pod moves one way, from made to bound to running to gone, so each such change is progress and
// there are only so many. A step can be endless in two ways alone: pods are tried again and again,
// or they are replaced again and again. So a pod is a *rerun* if it replaces one that its owner
// made in this step and lost on a node where it had lost one before. What a rerun does is no
// progress.
//
// A *round* begins when an attempt fails or a rerun is lost, and lasts until all that was then on
// its way has happened: timers, backoffs, bindings and the turn of each queued pod. The step
// repeats if several rounds in a row bring no progress.
class StoppingRule {
 public:
  // Returns whether the change is progress.
  bool observe(const Change& change, const ObjectStore& objects);
  // Ask whenever no scheduling cycle is under way.
  bool repeats(Millis now, const Scheduler& scheduler, const WorkQueue& work);

 private:
  struct Round {
    Millis last_timer = 0;
    std::int64_t first_cycle = 0;
    std::int64_t last_cycle = 0;
  };

  bool observe_creation(const Pod& pod);
  bool observe_loss(const Pod& pod, const ObjectStore& objects);
  Round begin_round(Millis now, const Scheduler& scheduler, const WorkQueue& work) const;
  bool is_round_over(Millis now, const Scheduler& scheduler) const;

  std::optional<Uid> first_pod_made_;
  std::set<std::string> losses_;                    // Who has lost a pod, and where.
  std::map<std::string, std::int64_t> reruns_due_;  // By owner.
  std::set<Uid> reruns_;

  bool has_progressed_ = true;
  bool has_lost_rerun_ = false;
  std::int64_t failures_seen_ = 0;
  std::int64_t strikes_seen_ = 0;
  std::optional<Round> round_;
  int rounds_without_progress_ = 0;
};

}  // namespace schedscope
