// What a scenario's steps do to the world.

#include <nlohmann/json.hpp>

#include "admission/resource_quota.h"
#include "api/policies.h"
#include "autoscaler/cloud.h"
#include "autoscaler/upgrade.h"
#include "autoscaler/zones.h"
#include "controllers/drain.h"
#include "controllers/refusal.h"
#include "sim/steps.h"
#include "sim/world.h"

namespace schedscope {

namespace {

const char* action_name(const Scenario& scenario, std::size_t step) {
  // In the order of Step::action.
  constexpr std::array kActions{"wait",     "apply",       "patch",       "delete",
                                "drain",    "evict",       "permit",      "fault",
                                "loseZone", "restoreZone", "upgradeGroup"};
  return step == 0 ? "cluster" : kActions.at(scenario.steps[step].action.index());
}

FieldPath action_path(const Scenario& scenario, std::size_t step) {
  const char* const name = action_name(scenario, step);
  return step == 0 ? FieldPath{name} : FieldPath{"steps", step - 1, name};
}

// Refuses waits that add up to too long a run, before any of them is played.
void check_waits(const Scenario& scenario) {
  Millis total = 0;
  for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
    total += scenario.steps[step].wait.value_or(0);
    if (total > kLongestRun) throw InputError(Reason("Run.TooLong"), action_path(scenario, step));
  }
}

}  // namespace

void World::begin_step(Trace& trace) {
  const Step& step = scenario_->steps[step_];
  if (step_ == 0) check_waits(*scenario_);
  trace.set_position(static_cast<int>(step_), now_);
  trace.add(StepRecord{action_name(*scenario_, step_), step.note});
  within(action_path(*scenario_, step_), [&] {
    check_clock(now_ + step.wait.value_or(0));
    if (step_ == 0) {
      load_cluster(trace, std::get<Step::Apply>(step.action));
    } else {
      std::visit([&](const auto& action) { perform(trace, action); }, step.action);
    }
    // Only a workload or a node can add to the demand, and those give their controllers work.
    if (controller_work_.is_busy()) check_demand(objects(), *scenario_);
  });
  if (!step.refused) return;
  expectations_.push_back(
      {.step = step_,
       .difference = difference_from(*step.refused, std::exchange(refusals_, {})),
       .is_of_refusal = true});
}

void World::load_cluster(Trace& trace, const Step::Apply& cluster) {
  Uid newest = 0;
  for (const Step::Item& item : cluster.items) {
    const ObjectRef object = apply_item(trace, item);
    if (!object) continue;
    if (object->uid <= newest && object->kind != Namespace::kKind)
      warnings_.add(object->title(), Reason("Step.ObjectGivenTwice"));
    newest = std::max(newest, object->uid);
  }
  for (const auto& [name, group] : objects().all(NodeGroup::kKind)) {
    require_full_engine();
    start_node_group(context_for(cloud_controller(), trace), *as<NodeGroup>(group));
    check_room(objects(), Node::kKind);
  }
  api_.finish_loading();
  // Watchers start afterwards, and list each object once, as it is by then.
  for (const Change& change : api_.take_changes()) {
    const Object& object = change.subject();
    const ObjectRef latest = change.before ? nullptr : objects().find(object.kind, object.key);
    if (!latest) continue;
    warn_if_ignored(*latest);
    notify_watchers(trace, {nullptr, latest});
  }
  with_scheduler(trace, [&](Handle& handle) { scheduler_.load_initial_objects(handle); });
}

void World::perform(Trace& trace, const Step::Apply& apply) {
  if (apply.copies > 0) {
    require_full_engine();
    for (std::int32_t number = 1; number <= apply.copies; ++number) {
      for (const auto& [json, position, in_list] : apply.items) {
        const std::string copy = numbered_copy(json, number);
        perform(trace, Step::Apply{{{copy, position, in_list}}});
      }
    }
    return;
  }
  for (const Step::Item& item : apply.items) {
    if (const auto group = as<NodeGroup>(apply_item(trace, item))) {
      require_full_engine();
      tell_of_kept_size(context_for(cloud_controller(), trace),
                        *objects().find<NodeGroup>(group->key));
    }
    deliver_changes(trace);
  }
}

ObjectRef World::apply_item(Trace& trace, const Step::Item& item) {
  ObjectRef object;
  try {
    object = api_.apply(user(trace), item.json, step_ == 0);
    check_room(objects(), object->kind);
    // A step on trial gives a pod a uid to spare it admission, which a real one would pass through.
    if (scenario_->needs_every_step && object->kind == Pod::kKind) {
      if (const auto refusal = quota_refusal_in_hindsight(*object, objects()))
        throw InputError(refusal->reason());
    }
  } catch (InputError& error) {
    // A limit of the simulation is no refusal: the object has been stored by then.
    if (!object && goes_on_after(error)) {
      note_refusal(trace, refusal_of(item.json, objects(), kUserActor, error));
      return nullptr;
    }
    if (item.in_list) error.set_within({"items", *item.in_list});
    if (item.position) error.set_within({*item.position});
    throw;
  }
  return object;
}

void World::perform(Trace& trace, const Step::Patch& patch) {
  Json merge = parse_json(patch.merge);
  Json status = Json::object();
  if (merge.contains("status")) status["status"] = std::move(merge["status"]);
  merge.erase("status");
  ObjectRef object = find_target(patch.target);
  const bool states_size =
      object->kind == NodeGroup::kKind && !json_at(merge, {"spec", "size"}).is_null();
  for (Json* part : {&merge, &status}) {
    if (part->empty() || !object) continue;
    try {
      api_.patch(user(trace), *object, std::move(*part));
    } catch (InputError& error) {
      if (goes_on_after(error)) {
        note_refusal(trace,
                     {"update", object_name(*object), kUserActor, error.path(), error.cause()});
        return;
      }
      error.set_within({"merge"});
      throw;
    }
    deliver_changes(trace);
    object = objects().find(object->kind, object->key);
  }
  if (!states_size || !object) return;
  require_full_engine();
  restate_size(context_for(cloud_controller(), trace), *as<NodeGroup>(object));
  deliver_changes(trace);
}

void World::perform(Trace& trace, const Step::Delete& removal) {
  const ObjectRef object = find_target(removal.target);
  with_scheduler(trace,
                 [&](Handle& handle) { scheduler_.begin_cycle_before_deleting(handle, *object); });
  if (scheduler_.faults().strike(Fault::Kind::MissDelete, *object)) {
    trace.add(NoticeRecord{Reason("Step.WatchMissesDelete").with("object", object->title())});
    api_.erase(user(trace), *object);
    deliver_changes(trace, true);
    return;
  }
  api_.remove(user(trace), *object, removal.grace_seconds);
  if (object->has_finalizers) deleted_with_finalizers_.push_back(object);
  deliver_changes(trace);
}

void World::perform(Trace& trace, const Step::Drain& drain) {
  const NodeRef node = as<Node>(find_target({Node::kKind, {}, drain.node}, "node"));
  start_drain(context_for(drain_controller(), trace), *node);
  deliver_changes(trace);
}

void World::perform(Trace& trace, const Step::Evict& eviction) {
  const PodRef pod = as<Pod>(find_target(eviction.pod));
  const Reason cause = evict_once(context_for(drain_controller(), trace), *pod);
  deliver_changes(trace);
  if (cause.empty()) return;
  if (expects_refusal()) {
    note_refusal(trace, {"evict", object_name(*pod), kUserActor, {}, cause});
    return;
  }
  // The step itself is valid, so this is no error.
  trace.add(NoticeRecord{
      Reason("Eviction.RefusedNotice").with("pod", pod->name()).with("cause", cause), pod->key});
  warnings_.add(pod->title(), Reason("Eviction.Refused").with("cause", cause));
}

void World::perform(Trace& trace, const Step::Permit& permit) {
  const ObjectRef pod = find_target(permit.pod);
  with_scheduler(trace, [&](Handle& handle) {
    WaitingPods& waiting = handle.state.waiting;
    if (!waiting.waits_for(pod->uid, permit.plugin)) {
      throw InputError(
          Reason("Step.PodNotWaiting").with("pod", pod->key).with("plugin", permit.plugin));
    }
    if (permit.rejection) {
      waiting.reject(pod->uid, permit.plugin, *permit.rejection);
    } else {
      waiting.allow(pod->uid, permit.plugin);
    }
  });
  deliver_changes(trace);
}

void World::perform(Trace& /*trace*/, const Fault& fault) { scheduler_.faults().arm(fault); }

void World::perform(Trace& trace, const Step::LoseZone& loss) {
  require_full_engine();
  lose_zone(context_for(cloud_controller(), trace), loss.zone);
  deliver_changes(trace);
}

void World::perform(Trace& trace, const Step::RestoreZone& restoral) {
  require_full_engine();
  restore_zone(context_for(cloud_controller(), trace), restoral.zone);
  deliver_changes(trace);
}

void World::perform(Trace& trace, const Step::UpgradeGroup& upgrade) {
  require_full_engine();
  const auto group = as<NodeGroup>(find_target({NodeGroup::kKind, {}, upgrade.name}));
  if (!group) throw InputError(Reason("GroupUpgrade.ForeignGroup"), {"name"});
  start_upgrade(context_for(upgrade_controller(), trace), *group, upgrade.limits);
}

ObjectRef World::find_target(const Target& target, const char* name_field) const {
  const std::string key = key_of(target);
  // A kind that is not built in may or may not have been given a namespace.
  for (const std::string& spelling :
       {key, cat("default/", key), std::string(split(key, "default/").back())}) {
    if (ObjectRef found = objects().find(target.kind, spelling)) return found;
  }
  // Someone else's kind with a familiar name is stored with its group: PodGroup.volcano.sh.
  for (const Symbol kind : objects().kinds()) {
    if (!kind.view().starts_with(cat(target.kind, '.'))) continue;
    for (const std::string& spelling : {key, std::string(split(key, "default/").back())}) {
      if (ObjectRef found = objects().find(kind, spelling)) return found;
    }
  }
  std::vector<std::string_view> names;
  for (const auto& [other, object] : objects().all(target.kind)) names.push_back(other);
  const bool kind_is_known = !names.empty() || !rules_for(target.kind).could_matter;
  for (const Symbol kind : kind_is_known ? std::vector<Symbol>() : objects().kinds())
    names.push_back(kind.view());
  throw InputError(
      Reason("Step.NoSuchTarget")
          .with("kind", target.kind)
          .with("name", key)
          .with("suggestion", did_you_mean(kind_is_known ? key : target.kind.view(), names)),
      {kind_is_known ? name_field : "kind"});
}

bool World::goes_on_after(const InputError& refusal) const {
  return expects_refusal() || (is_quota_refusal(refusal) && !scenario_->needs_every_step);
}

void World::note_refusal(Trace& trace, const RefusalRecord& refusal) {
  trace.add(refusal);
  if (expects_refusal()) {
    refusals_.push_back(refusal);
    return;
  }
  const auto& [kind, ns, name] = refusal.object;
  warnings_.add(cat(kind, ' ', object_key(ns, name)),
                Reason("Quota.RequestRefused").with("cause", refusal.message));
}

Caller World::user(Trace& trace) { return {now_, trace, warnings_, kUserActor}; }

}  // namespace schedscope
