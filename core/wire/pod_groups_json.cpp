#include "wire/pod_groups_json.h"

#include "api/pod_group.h"
#include "wire/trace_json.h"

namespace schedscope {
namespace {

void write_member_trials(JsonWriter& out, const std::vector<MemberTrial>& trials) {
  out.key("trials").objects(trials, [&](const MemberTrial& trial) {
    out.field("pod", trial.pod);
    out.field_if("node", trial.node);
    out.list_if("victims", trial.victims);
    if (!trial.node.empty()) return;
    out.field("message", trial.message);
    out.key("rejectedBy").array(trial.rejected_by);
    if (!trial.verdicts.empty()) write_verdicts(out, trial.verdicts);
  });
}

void write_group_preemption(JsonWriter& out, const GroupPreemptionAccount& account) {
  constexpr std::array kResults{"found", "underWay", "notAllowed", "noVictims", "notHelpful"};
  out.field("result", kResults.at(static_cast<std::size_t>(account.result)));
  out.field("priority", account.priority);
  out.field("unitCount", account.unit_count);
  out.key("units").objects(account.units, [&](const GroupPreemptionAccount::Unit& unit) {
    out.field_if("group", unit.group);
    out.key("pods").array(unit.pods);
    out.field("priority", unit.priority);
    out.field_if("violatesBudget", unit.violates_budget);
    out.field_if("victim", unit.is_victim);
  });
  write_member_trials(out, account.trials);
}

void write_group_state(JsonWriter& out, const PodGroup& group, const Scheduler& scheduler) {
  const SharedState& state = scheduler.state();
  const Symbol key(group.key);
  out.field_if("minCount", group.min_count);
  out.field("members", state.pod_groups.members(key).size());
  out.field("placed", state.pod_groups.placed(key, state.cache).size());
  out.field_if("repeats", std::ranges::count(scheduler.repeating_groups(), key) > 0);
  const Condition* shown = find_condition(group.conditions, group_condition_type(state.behaviour));
  if (!shown) return;
  out.key("condition").object([&] {
    out.field("type", shown->type);
    out.field("status", shown->status);
    out.field_if("reason", shown->reason);
    out.field_if("message", shown->message);
  });
}

}  // namespace

void write_group_cycle(JsonWriter& out, const GroupCycleRecord& record) {
  require_full_engine();
  constexpr std::array kOutcomes{"scheduled", "waitsForPreemption", "unschedulable", "error"};
  out.field("group", record.group);
  out.field_if("minCount", record.min_count);
  out.field("alreadyPlaced", record.already_placed);
  out.key("members").array(record.members);
  out.field_if("topologyKey", record.topology_key);
  out.key("placements").objects(record.placements, [&](const PlacementTrial& placement) {
    if (!placement.nodes.empty()) out.field("value", placement.value);
    out.list_if("nodes", placement.nodes);
    write_member_trials(out, placement.trials);
    out.field("fits", placement.fits);
    if (!placement.scores.empty()) out.key("scores").map(placement.scores);
  });
  out.field_if("reported", record.reported);
  out.field("outcome", kOutcomes.at(static_cast<std::size_t>(record.outcome)));
  out.field_if("message", record.message);
  if (!record.preemption) return;
  out.key("preemption").object([&] { write_group_preemption(out, *record.preemption); });
}

void write_group_outcomes(JsonWriter& out, const World& world) {
  if (world.objects().all(PodGroup::kKind).empty()) return;
  out.key("podGroups").object([&] {
    world.objects().each<PodGroup>([&](const PodGroup& group) {
      out.key(group.key).object([&] { write_group_state(out, group, world.scheduler()); });
    });
  });
}

void write_group_views(JsonWriter& out, const World& world) {
  const ObjectStore::Table& groups = world.objects().all(PodGroup::kKind);
  if (groups.empty()) return;
  require_full_engine();
  out.key("podGroups").objects(groups, [&](const auto& entry) {
    const PodGroup& group = *as<PodGroup>(entry.second.get());
    out.field("key", group.key);
    out.field("name", group.name());
    out.field("namespace", group.ns);
    out.field("priority", group.priority);
    out.field_if("topologyKey", group.topology_key);
    out.field_if("evictedWhole", group.is_evicted_whole);
    out.field_if("minCountCanChange",
                 group.min_count > 0 && world.scenario().behaviour.pod_groups_are_beta);
    write_group_state(out, group, world.scheduler());
  });
}

}  // namespace schedscope
