#include "wire/node_groups_json.h"

#include "autoscaler/node_removal.h"
#include "autoscaler/outlook.h"
#include "autoscaler/upgrade.h"
#include "controllers/pod_actions.h"
#include "manifest/resource_lists.h"
#include "trace/rejection_json.h"

namespace schedscope {
namespace {

void write_amounts_as_text(JsonWriter& out, const ResourceList& amounts) {
  out.object([&] {
    for (const auto& [name, amount] : amounts) out.field(name, format_quantity(name, amount));
  });
}

void write_group_upgrade(JsonWriter& out, const Situation& situation, const GroupUpgrade& upgrade) {
  out.key("upgrade").object([&] {
    out.field("done", upgrade.done());
    out.field("total", upgrade.total);
    out.key("replacing").array(upgrade.under_way, [&](const auto& each) {
      out.value(each.old_node);
    });
    const auto hold = hold_on_upgrade(situation.state, situation.objects, upgrade);
    if (!hold) return;
    out.key("waitsFor").object([&] {
      out.field("node", hold->node);
      out.field_if("pod", hold->pod);
      out.field("since", hold->since);
      out.field_if("stalled", upgrade.stalled_since.has_value());
      out.reason_field("why", hold->why);
    });
  });
}

void write_roster(JsonWriter& out, const Situation& situation, const Roster& roster) {
  const NodeGroup& group = *roster.group;
  out.field("name", group.id);
  out.field("min", group.min);
  out.field("size", roster.size);
  out.field("max", group.max);
  if (!group.zones.front().empty()) out.key("zones").array(group.zones);
  if (group.shape) out.field("shape", group.shape->name);
  write_amounts_as_text(out.key("allocatable"), group.node.allocatable);
  std::vector<Machine> booting = situation.fleet.booting;
  std::erase_if(booting, [&](const Machine& machine) { return machine.group != group.id; });
  out.key("booting").objects(booting, [&](const Machine& machine) {
    out.field("name", machine.name);
    out.field_if("zone", machine.zone);
    out.field("readyAt", machine.ready_at);
  });
  if (const GroupUpgrade* upgrade = upgrade_of(situation.state, group.id))
    write_group_upgrade(out, situation, *upgrade);
}

void write_node_standing(JsonWriter& out, const Situation& situation, const NodeStanding& standing,
                         bool is_autoscaled) {
  const Node& node = *standing.node;
  out.field("name", node.id);
  out.field("nodeGroup", standing.roster->group->id);
  out.field_if("zone", node.zone());
  out.field("ready", readiness_of(node) == kTrue);
  out.field("utilization", standing.utilization.percent());
  out.field("resource", standing.utilization.resource);
  out.field("state", name_of(standing.state));
  out.reason_field("why", why_of(situation, standing));
  out.field_if("pod", standing.pod);
  if (standing.state != NodeStanding::State::Unneeded || !is_autoscaled) return;
  const auto since = situation.memory.unneeded_since.find(node.id);
  if (since != situation.memory.unneeded_since.end()) out.field("unneededSince", since->second);
  out.field("removeAt", std::max(removal_time(situation, node), situation.loop_at(situation.now)));
}

void write_pod_outlook(JsonWriter& out, const PodOutlook& outlook) {
  out.key("pods").array(outlook.pods, [&](const PodRef& pod) { out.value(pod->key); });
  out.field("state", name_of(outlook.state));
  out.reason_field("why", outlook.why);
  out.field_if("node", outlook.node);
  out.key("verdicts").objects(outlook.verdicts, [&](const GroupVerdict& verdict) {
    out.field("nodeGroup", verdict.group->id);
    out.field("outcome", name_of(verdict.outcome));
    out.reason_field("why", verdict.why);
    out.field_if("zone", verdict.zone);
    if (verdict.rejection)
      out.key("rejection").object([&] { write_rejection_fields(out, *verdict.rejection); });
  });
}

}  // namespace

void write_node_groups(JsonWriter& out, const World& world, std::string_view focus) {
  require_full_engine();
  const Situation situation(world.now(), world.epoch(), world.objects(), world.scheduler(),
                            world.controller_state());
  const Outlook outlook = situation.rosters.empty()
                              ? Outlook()
                              : outlook_of(situation, world.objects().find<Pod>(focus));
  const bool is_autoscaled =
      std::ranges::count(world.scenario().controllers, kAutoscaler, &Controller::name) > 0;
  const Reason halt = is_autoscaled ? situation.why_halted() : Reason("Autoscaler.NotRunning");
  out.object([&] {
    out.field("time", world.now());
    out.reason_field("halted", halt);
    out.field("threshold", situation.settings.threshold_per_mille / 10);
    out.key("lostZones").array(situation.fleet.lost_zones);
    out.key("groups").objects(situation.rosters,
                              [&](const Roster& roster) { write_roster(out, situation, roster); });
    out.key("nodes").objects(outlook.nodes, [&](const NodeStanding& standing) {
      write_node_standing(out, situation, standing, halt.empty());
    });
    out.key("pending").objects(outlook.pods,
                               [&](const PodOutlook& each) { write_pod_outlook(out, each); });
  });
}

void write_instance_shapes(JsonWriter& out) {
  out.objects(instance_shapes(), [&](const InstanceShape& shape) {
    out.field("name", shape.name);
    out.field("platform", name_of(shape.cloud));
    out.field("cores", shape.cores);
    out.field("memoryGi", shape.advertised_gib);
    out.field("arch", shape.arch);
    write_amounts_as_text(out.key("allocatable"), shape.allocatable());
  });
}

}  // namespace schedscope
