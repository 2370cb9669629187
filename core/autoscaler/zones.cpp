#include "autoscaler/zones.h"

#include <nlohmann/json.hpp>

#include "autoscaler/autoscaler.h"
#include "autoscaler/cloud.h"
#include "autoscaler/upgrade.h"
#include "controllers/pod_actions.h"
#include "manifest/field.h"

namespace schedscope {
namespace {

void check_zone_is_known(const ControllerContext& context, Symbol zone) {
  std::set<Symbol> zones = fleet_in(context.state).lost_zones;
  context.objects().each<Node>([&](const Node& node) { zones.insert(node.zone()); });
  context.objects().each<NodeGroup>(
      [&](const NodeGroup& group) { zones.insert(group.zones.begin(), group.zones.end()); });
  zones.erase(Symbol());
  if (zones.contains(zone)) return;
  throw InputError(zones.empty() ? Reason("Zone.NoZones")
                                 : Reason("Zone.Unknown").with("zone", zone).with("known", zones),
                   {"zone"});
}

std::vector<NodeRef> nodes_of_zone(const ObjectStore& objects, Symbol zone) {
  std::vector<NodeRef> nodes;
  for (const auto& [name, object] : objects.all(Node::kKind)) {
    if (NodeRef node = as<Node>(object); node->zone() == zone) nodes.push_back(std::move(node));
  }
  return nodes;
}

void set_ready_condition(const ControllerContext& context, const Node& node, const Json& ready) {
  const Json manifest = parse_json(*node.source);
  Json merge;
  Json& conditions = merge["status"]["conditions"];
  for (const Json& other : json_at(manifest, {"status", "conditions"})) {
    if (json_at(other, {"type"}) != "Ready") conditions.push_back(other);
  }
  conditions.push_back(ready);
  context.api.patch(context.because({}), node, std::move(merge));
}

// Their booting machines are gone, or they may be able to order some again.
void wake_groups(const ControllerContext& context) {
  context.objects().each<NodeGroup>([&](const NodeGroup& group) {
    context.work.add(cloud_controller(), group.key, context.now);
    context.work.add(upgrade_controller(), group.key, context.now);
    wake_autoscaler(context);
  });
}

void record_zone(const ControllerContext& context, std::string_view action, const Reason& message,
                 std::span<const NodeRef> nodes) {
  NodeGroupRecord record{action, message};
  for (const NodeRef& node : nodes) record.nodes.push_back(node->id);
  context.trace.add(std::move(record));
}

}  // namespace

void lose_zone(const ControllerContext& context, Symbol zone) {
  check_zone_is_known(context, zone);
  Fleet& fleet = context.state.get<Fleet>();
  fleet.lost_zones.insert(zone);
  std::erase_if(fleet.booting, [&](const Machine& machine) {
    return machine.zone == zone && !machine.has_joined;
  });
  const std::vector<NodeRef> nodes = nodes_of_zone(context.objects(), zone);
  record_zone(context, "zoneLost",
              Reason("Zone.Lost").with("zone", zone).with("count", nodes.size()), nodes);
  const Json unknown = parse_json(R"({"type": "Ready", "status": "Unknown",
      "reason": "NodeStatusUnknown", "message": "Kubelet stopped posting node status."})");
  for (const NodeRef& node : nodes) set_ready_condition(context, *node, unknown);
  if (!context.runs(Symbol("node-lifecycle")))
    context.warnings.add({}, Reason("Zone.NoNodeLifecycle"));
  wake_groups(context);
}

void restore_zone(const ControllerContext& context, Symbol zone) {
  check_zone_is_known(context, zone);
  if (context.state.get<Fleet>().lost_zones.erase(zone) == 0)
    throw InputError(Reason("Zone.NotLost").with("zone", zone), {"zone"});
  std::vector<NodeRef> nodes = nodes_of_zone(context.objects(), zone);
  std::erase_if(nodes, [](const NodeRef& node) { return readiness_of(*node) != "Unknown"; });
  record_zone(context, "zoneRestored",
              Reason("Zone.Restored").with("zone", zone).with("count", nodes.size()), nodes);
  const Json ready = parse_json(R"({"type": "Ready", "status": "True"})");
  for (const NodeRef& node : nodes) set_ready_condition(context, *node, ready);
  wake_groups(context);
}

}  // namespace schedscope
