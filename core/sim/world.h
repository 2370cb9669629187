#pragma once

#include "controllers/quota_retries.h"
#include "scheduler/scheduler.h"
#include "sim/limits.h"
#include "sim/stopping_rule.h"
#include "sim/summary.h"

namespace schedscope {

// A cluster playing a scenario: API server, scheduler, controllers and clock. It is a value: a
// copy goes on exactly as the original would, which is all that time travel needs.
class World {
 public:
  explicit World(std::shared_ptr<const Scenario> scenario);

  // Runs one tick, which cannot be divided: a step's action, or the next thing that is due. False
  // at the end. After an InputError, whose path starts at the scenario, the world must be dropped.
  bool advance(Trace& trace);
  void run_to_end(Trace& trace) {
    while (advance(trace)) {
    }
  }

  // Becomes a copy of `original`, which must not change. Doing so again only undoes what has
  // happened since, however large the cluster.
  void rewind_to(const World& original);
  // Ends the present step here, and goes on with the steps of `sequel` after its first.
  void continue_with(std::shared_ptr<const Scenario> sequel);
  // Lets `work` run filters, as a cycle that began now would.
  void consult(const std::function<void(Handle&)>& work);

  Millis now() const { return now_; }
  // The step that the last tick belonged to, and when it began.
  std::size_t step() const { return step_; }
  Millis step_start() const { return step_start_; }
  // The ticks run at `time` since that step's action. `time` is not in the past.
  std::int32_t ticks_at(Millis time) const { return time == now_ ? ticks_in_instant_ : 0; }
  // Nothing is active, backing off, binding or due from a controller.
  bool is_settled() const { return scheduler_.is_idle() && !controller_work_.is_busy(); }
  // Whether the next tick is a controller's, with no time passing.
  bool has_controller_due_now() const;
  // When something will next happen by itself.
  std::optional<Millis> next_due() const;

  // The calendar's reading at time 0.
  UnixSeconds epoch() const { return api_.wall_clock(0); }

  const Scenario& scenario() const { return *scenario_; }
  const ObjectStore& objects() const { return api_.objects(); }
  const Scheduler& scheduler() const { return scheduler_; }
  const StateByType& controller_state() const { return controller_state_; }
  const Warnings& warnings() const { return warnings_; }
  // Of the run so far.
  void write_summary(JsonWriter& out) const { summary_.write(out, objects(), now_); }
  const QuotaRetries& quota_retries() const { return quota_retries_; }
  // Whether the scenario's figure follows a pod that has never existed so far.
  bool lacks_figure_pod() const;
  // Of the steps that have ended.
  const std::vector<ExpectationResult>& expectations() const { return expectations_; }

 private:
  // world.cpp
  bool step_goes_on();
  bool wait_allows_tick_at(Millis time) const;
  Reason reason_to_cut_short();  // Empty if there is none.
  void check_expectations();
  void warn_of_unfinished_deletions();
  void warn_of_endless_groups();
  void check_retries_ahead() const;
  void run_due(Trace& trace);
  void run_controller(Trace& trace);
  // Runs `work` with a handle for the scheduler.
  void with_scheduler(Trace& trace, const std::function<void(Handle&)>& work);
  // Hands the API server's changes to those who watch, until none are left.
  void deliver_changes(Trace& trace, bool watch_is_broken = false);
  void notify_watchers(Trace& trace, const Change& change);
  void warn_if_ignored(const Object& object);
  bool is_figure_pod(const Object& object) const;
  ControllerContext context_for(const Controller& controller, Trace& trace);

  // step_actions.cpp
  void begin_step(Trace& trace);
  void load_cluster(Trace& trace, const Step::Apply& cluster);
  void perform(Trace&, const Step::Wait&) {}
  void perform(Trace& trace, const Step::Apply& apply);
  void perform(Trace& trace, const Step::Patch& patch);
  void perform(Trace& trace, const Step::Delete& removal);
  void perform(Trace& trace, const Step::Drain& drain);
  void perform(Trace& trace, const Step::Evict& eviction);
  void perform(Trace& trace, const Step::Permit& permit);
  void perform(Trace& trace, const Fault& fault);
  void perform(Trace& trace, const Step::LoseZone& loss);
  void perform(Trace& trace, const Step::RestoreZone& restoral);
  void perform(Trace& trace, const Step::UpgradeGroup& upgrade);
  ObjectRef find_target(const Target& target, const char* name_field = "name") const;
  // Null if it was refused, and the run goes on.
  ObjectRef apply_item(Trace& trace, const Step::Item& item);
  bool expects_refusal() const { return scenario_->steps[step_].refused.has_value(); }
  bool goes_on_after(const InputError& refusal) const;
  void note_refusal(Trace& trace, const RefusalRecord& refusal);
  Caller user(Trace& trace);

  std::shared_ptr<const Scenario> scenario_;
  Warnings warnings_;
  ApiServer api_;
  Scheduler scheduler_;
  WorkQueue controller_work_;
  QuotaRetries quota_retries_;
  StateByType controller_state_;
  Rng controller_rng_;
  RunSummary summary_;
  std::vector<ExpectationResult> expectations_;
  std::vector<RefusalRecord> refusals_;             // Of the action that is being performed.
  std::vector<ObjectRef> deleted_with_finalizers_;  // In this step.

  Millis now_ = 0;
  bool started_ = false;
  std::size_t step_ = 0;
  Millis step_start_ = 0;
  std::int32_t ticks_in_instant_ = 0;
  TickBudget budget_;
  StoppingRule stopping_rule_;
  bool is_cut_short_ = false;
  bool figure_pod_was_deleted_ = false;
};

}  // namespace schedscope
