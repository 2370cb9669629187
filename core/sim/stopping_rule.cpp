#include "sim/stopping_rule.h"

#include "api/workloads.h"
#include "controllers/ownership.h"
#include "sim/limits.h"

namespace schedscope {
namespace {

// More than one, since a tie that falls the other way or a longer backoff may yet end a loop.
constexpr int kMostRoundsWithoutProgress = 8;

// A Job has only so many completions and failures. One that may fail more often than there can be
// pods is meant to try for ever.
bool brings_job_nearer_its_end(const Pod& pod, const ObjectStore& objects) {
  const auto job = as<Job>(find_owner(objects, pod));
  return job && (pod.phase == PodPhase::Succeeded || job->backoff_limit < kMostReplicas);
}

}  // namespace

bool StoppingRule::observe(const Change& change, const ObjectStore& objects) {
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  if (!before && !after) return false;
  const Pod& pod = after ? *after : *before;
  bool is_progress = false;
  if (!before) {
    is_progress = observe_creation(pod);
  } else if (is_active(*before) && (!after || !is_active(*after))) {
    is_progress = observe_loss(pod, objects);
  } else if (!after || before->node_name != after->node_name || before->phase != after->phase) {
    is_progress = !reruns_.contains(pod.uid);
  }
  if (!after) reruns_.erase(pod.uid);
  has_progressed_ |= is_progress;
  return is_progress;
}

bool StoppingRule::observe_creation(const Pod& pod) {
  if (!first_pod_made_) first_pod_made_ = pod.uid;
  if (reruns_due_.empty()) return true;
  const auto due = reruns_due_.find(id_of_owner(pod));
  if (due == reruns_due_.end()) return true;
  if (--due->second == 0) reruns_due_.erase(due);
  reruns_.insert(pod.uid);
  return false;
}

bool StoppingRule::observe_loss(const Pod& pod, const ObjectStore& objects) {
  const bool was_made_in_step = first_pod_made_ && pod.uid >= *first_pod_made_;
  if (!was_made_in_step || !pod.controller || brings_job_nearer_its_end(pod, objects)) return true;
  const OwnerId owner = id_of_owner(pod);
  // A StatefulSet's pods do not stand in for each other.
  const std::string& loser = pod.controller->kind == StatefulSet::kKind ? pod.key : owner;
  if (losses_.insert(cat(loser, ' ', pod.node_name)).second) return true;
  ++reruns_due_[owner];
  const bool is_rerun = reruns_.contains(pod.uid);
  has_lost_rerun_ |= is_rerun;
  return !is_rerun;
}

bool StoppingRule::repeats(Millis now, const Scheduler& scheduler, const WorkQueue& work) {
  const std::int64_t failures = scheduler.failure_count();
  const bool has_failed = std::exchange(failures_seen_, failures) != failures;
  const bool has_setback = std::exchange(has_lost_rerun_, false) || has_failed;
  // Injected faults run out, so using one up is progress too.
  const std::int64_t strikes = scheduler.faults().strikes();
  const bool has_used_fault = std::exchange(strikes_seen_, strikes) != strikes;
  if (std::exchange(has_progressed_, false) || has_used_fault) {
    round_.reset();
    rounds_without_progress_ = 0;
    return false;
  }
  if (!has_setback) return false;
  if (round_) {
    if (!is_round_over(now, scheduler)) return false;
    if (++rounds_without_progress_ >= kMostRoundsWithoutProgress) return true;
  }
  round_ = begin_round(now, scheduler, work);
  return false;
}

StoppingRule::Round StoppingRule::begin_round(Millis now, const Scheduler& scheduler,
                                              const WorkQueue& work) const {
  const std::int64_t cycle = scheduler.queue().cycle();
  Round round{now, cycle, cycle};
  // Looking through the timers takes long, and most first rounds are ended by progress.
  if (rounds_without_progress_ > 0) round.last_timer = std::max(now, work.last_due_by(kLongestRun));
  const PodQueues& queues = scheduler.queue().queues();
  for (const auto* line : {&queues.active_q(), &queues.backoff_q(), &queues.error_backoff_q()})
    round.last_cycle += std::ssize(*line);
  if (const auto& waiting = queues.error_backoff_q(); !waiting.empty())
    round.last_timer = std::max(round.last_timer, waiting.rbegin()->expiry);
  return round;
}

bool StoppingRule::is_round_over(Millis now, const Scheduler& scheduler) const {
  const auto& unfinished = scheduler.attempts();
  return now >= round_->last_timer && scheduler.queue().cycle() >= round_->last_cycle &&
         (unfinished.empty() || unfinished.begin()->first > round_->first_cycle);
}

}  // namespace schedscope
