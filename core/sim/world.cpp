#include "sim/world.h"

#include "admission/resource_quota.h"
#include "controllers/pod_actions.h"
#include "sim/scheduler_client.h"

namespace schedscope {

World::World(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)),
      warnings_(scenario_->warnings),
      api_(scenario_->behaviour, scenario_->seed + 1),
      scheduler_(scenario_->scheduler, scenario_->behaviour, scenario_->seed),
      controller_rng_(scenario_->seed + 2),
      summary_(std::ranges::count(scenario_->controllers, kKubelet, &Controller::name) > 0) {
  if (!scenario_->autoscaler) return;
  require_full_engine();
  controller_state_.get<AutoscalerSettings>() = *scenario_->autoscaler;
}

bool World::advance(Trace& trace) {
  if (started_ && step_goes_on()) {
    try {
      run_due(trace);
    } catch (InputError& past_limit) {
      past_limit.set_within(step_ == 0 ? FieldPath{"cluster"} : FieldPath{"steps", step_ - 1});
      throw;
    }
    return true;
  }
  if (const auto wait = scenario_->steps[step_].wait; started_ && wait) now_ = step_start_ + *wait;
  check_expectations();
  warn_of_unfinished_deletions();
  if (started_ && step_ + 1 == scenario_->steps.size()) {
    for (const Controller* controller : scenario_->controllers) {
      if (!controller_work_.is_busy()) controller->at_end(context_for(*controller, trace));
    }
    quota_retries_.warn_of_waiting(warnings_);
    if (!scenario_->steps[step_].wait) warn_of_endless_groups();
    return false;
  }
  if (std::exchange(started_, true)) ++step_;
  step_start_ = now_;
  ticks_in_instant_ = 0;
  budget_.begin_step();
  summary_.begin_step(now_);
  stopping_rule_ = {};
  is_cut_short_ = false;
  scheduler_.state().attempt_log.is_kept = !scenario_->steps[step_].expectations.empty();
  begin_step(trace);
  // A step that does nothing and takes no time leaves the world as the one before left it.
  const Step& step = scenario_->steps[step_];
  const bool only_waits = std::holds_alternative<Step::Wait>(step.action);
  if (!only_waits || step.wait != 0 || step.moves) scheduler_.resume_groups(now_);
  return true;
}

void World::rewind_to(const World& original) {
  *this = original;
  api_.tie_to(original.api_);
  scheduler_.state().cache.tie_to(original.scheduler_.state().cache);
}

void World::continue_with(std::shared_ptr<const Scenario> sequel) {
  require(started_ && sequel->steps.front().wait == 0, "a sequel begins where its world stands");
  scenario_ = std::move(sequel);
  step_ = 0;
  is_cut_short_ = false;
  step_start_ = now_;
}

void World::consult(const std::function<void(Handle&)>& work) {
  Trace untraced;
  scheduler_.state().cache.take_snapshot();
  with_scheduler(untraced, work);
}

std::optional<Millis> World::next_due() const {
  return earlier(controller_work_.next_due(), scheduler_.next_due(now_));
}

bool World::has_controller_due_now() const {
  return wait_allows_tick_at(now_) && controller_work_.is_busy() &&
         controller_work_.next_due() == now_;
}

bool World::wait_allows_tick_at(Millis time) const {
  const Step& step = scenario_->steps[step_];
  if (!step.wait) return true;
  const Millis end = step_start_ + *step.wait;
  if (time != end) return time < end;
  if (step.moves) return ticks_at(end) < *step.moves;
  // A wait of 0 lets the next step act before anything has reacted to this one.
  return *step.wait > 0;
}

bool World::step_goes_on() {
  if (scenario_->steps[step_].wait) {
    const auto due = next_due();
    return due && wait_allows_tick_at(*due);
  }
  if (is_settled() || is_cut_short_) return false;
  const Reason reason = reason_to_cut_short();
  is_cut_short_ = !reason.empty();
  if (is_cut_short_) warnings_.add({}, reason);
  return !is_cut_short_;
}

Reason World::reason_to_cut_short() {
  // Stop between attempts, so that no pod is caught halfway.
  if (scheduler_.is_in_cycle()) return {};
  if (stopping_rule_.repeats(now_, scheduler_, controller_work_)) {
    const bool has_nodes = !objects().all(Node::kKind).empty();
    return (has_nodes ? Reason("Run.NeverSettles") : Reason("Run.NeverSettlesWithoutNodes"))
        .with("step", step_);
  }
  if (budget_.is_spent())
    return Reason("Run.CutShortByTickLimit").with("step", step_).with("limit", kMostExtraTicks);
  if (next_due() > kLongestRun) return Reason("Run.CutShortByTimeLimit").with("step", step_);
  return {};
}

void World::check_expectations() {
  AttemptLog& log = scheduler_.state().attempt_log;
  // The end of the last step may be reached more than once.
  if (!std::exchange(log.is_kept, false)) return;
  for (const Expectation& expectation : scenario_->steps[step_].expectations) {
    expectations_.push_back({step_, expectation.position, difference_from(expectation, *this)});
  }
  log.pods.clear();
}

// A controller may have removed the finalizers meanwhile.
void World::warn_of_unfinished_deletions() {
  for (const ObjectRef& object : std::exchange(deleted_with_finalizers_, {})) {
    const ObjectRef stored = objects().find(object->kind, object->key);
    if (!stored || stored->uid != object->uid) continue;
    warnings_.add(object->title(), Reason("Run.HeldByFinalizers"));
  }
}

void World::warn_of_endless_groups() {
  for (const Symbol group : scheduler_.repeating_groups()) {
    warnings_.add({}, Reason("Run.GroupNeverFits").with("group", group));
  }
}

// With nothing else to come, each unschedulable pod is tried after every flush until the wait is
// over.
void World::check_retries_ahead() const {
  constexpr Millis kFlushInterval = 5 * kMinute + 30 * kSecond;
  constexpr std::int64_t kTicksInAttempt = 2;
  const auto wait = scenario_->steps[step_].wait;
  if (!wait || *wait < kFlushInterval || !is_settled() || controller_work_.next_due()) return;
  std::int64_t waiting = 0;
  for (const auto& [group, members] : scheduler_.queue().queues().unschedulable_pods()) {
    if (!group.gated_by) waiting += std::ssize(members);
  }
  const std::int64_t flushes = (step_start_ + *wait - now_) / kFlushInterval;
  budget_.check_ahead(flushes * waiting * kTicksInAttempt, objects());
}

void World::run_due(Trace& trace) {
  budget_.spend(objects());
  if (scenario_->steps[step_].wait) budget_.check();
  check_retries_ahead();
  const auto scheduler_due = scheduler_.next_due(now_);
  const auto controller_due = controller_work_.next_due();
  const Millis due = *earlier(controller_due, scheduler_due);
  ticks_in_instant_ = ticks_at(due) + 1;
  now_ = due;
  trace.set_position(static_cast<int>(step_), now_);
  if (controller_due == now_) {
    run_controller(trace);
  } else {
    with_scheduler(trace, [&](Handle& handle) { scheduler_.run_next(handle); });
  }
  deliver_changes(trace);
}

void World::run_controller(Trace& trace) {
  const auto [controller, key, is_deadline] = controller_work_.take_next();
  try {
    controller->sync(context_for(*controller, trace), key);
  } catch (const InputError& refusal) {
    if (!is_quota_refusal(refusal) || !quota_retries_.refusal_in_sync()) {
      warnings_.add({}, Reason("Run.ControllerRefused")
                            .with("controller", controller->name())
                            .with("key", key)
                            .with("cause", refusal.reason()));
    }
  }
  quota_retries_.end_sync(context_for(*controller, trace), key);
}

void World::with_scheduler(Trace& trace, const std::function<void(Handle&)>& work) {
  static const Symbol kActor{"scheduler"};
  SchedulerClient client(api_, scheduler_.faults(), {now_, trace, warnings_, kActor});
  scheduler_.state().epoch = api_.wall_clock(0);
  Handle handle{now_, scheduler_.state(), api_.objects(), client, trace, warnings_};
  work(handle);
  scheduler_.apply_plugin_requests(handle);
}

void World::deliver_changes(Trace& trace, bool watch_is_broken) {
  for (auto changes = api_.take_changes(); !changes.empty(); changes = api_.take_changes()) {
    for (const Change& change : changes) {
      const Object& object = change.subject();
      const Symbol resource =
          object.kind == Pod::kKind ? resource::kPod : event_resource_of(object, objects());
      if (stopping_rule_.observe(change, objects())) budget_.renew();
      if (!change.before) {
        check_room(objects(), object.kind);
        warn_if_ignored(object);
      }
      if (!change.after && is_figure_pod(object)) figure_pod_was_deleted_ = true;
      with_scheduler(trace, [&](Handle& handle) {
        if (watch_is_broken && !change.after) {
          scheduler_.on_missed_delete(handle, change.before, resource);
        } else {
          scheduler_.on_change(handle, change, resource);
        }
      });
      notify_watchers(trace, change);
      quota_retries_.observe(change, api_.admission_chain(), now_, controller_work_);
    }
    watch_is_broken = false;
  }
}

bool World::is_figure_pod(const Object& object) const {
  const std::string& name = scenario_->figure_pod;
  return object.kind == Pod::kKind && (object.key == name || object.name() == name);
}

bool World::lacks_figure_pod() const {
  if (scenario_->figure_pod.empty() || figure_pod_was_deleted_) return false;
  bool exists = false;
  objects().each<Pod>([&](const Pod& pod) { exists = exists || is_figure_pod(pod); });
  return !exists;
}

void World::notify_watchers(Trace& trace, const Change& change) {
  summary_.observe(change, objects(), now_);
  for (const Controller* controller : scenario_->controllers) {
    controller->observe(context_for(*controller, trace), change);
  }
}

void World::warn_if_ignored(const Object& object) {
  if (const Pod* pod = as<Pod>(&object)) {
    if (pod->is_assigned() || scheduler_.config().profile_for(*pod)) return;
    warnings_.add(pod->title(),
                  Reason("Run.NoProfileForPod").with("name", pod->spec->scheduler_name));
  } else if (rules_for(object.kind).could_matter &&
             !scheduler_.config().watches({event_resource_of(object, objects()), action::kAll})) {
    warnings_.add(object.title(), Reason("Run.KindNotModelled").with("kind", object.kind));
  }
}

ControllerContext World::context_for(const Controller& controller, Trace& trace) {
  return {controller,
          now_,
          scenario_->behaviour,
          api_,
          controller_work_,
          controller_state_,
          controller_rng_,
          trace,
          warnings_,
          scenario_->controllers,
          scheduler_,
          quota_retries_};
}

}  // namespace schedscope
