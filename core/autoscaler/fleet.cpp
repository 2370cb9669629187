#include "autoscaler/fleet.h"

#include "base/sort.h"

namespace schedscope {

const Fleet& fleet_in(const StateByType& state) {
  static const Fleet kNone;
  const auto* fleet = state.find<Fleet>();
  return fleet ? *fleet : kNone;
}

Roster::Roster(const NodeGroup& group, const ObjectStore& objects, const Fleet& fleet)
    : group(&group) {
  for (const Symbol zone : group.zones) {
    by_zone[zone] = 0;
    if (!fleet.lost_zones.contains(zone)) live_zones_.push_back(zone);
  }
  for (const auto& [name, object] : objects.all(Node::kKind)) {
    const Node& node = *as<Node>(object.get());
    if (node_group_of(node) != group.id) continue;
    nodes.push_back(as<Node>(object));
    ++size;
    ++(fleet.retiring.contains(node.id) ? retiring : by_zone[node.zone()]);
  }
  for (const Machine& machine : fleet.booting) {
    if (machine.group != group.id) continue;
    ++booting;
    if (!machine.has_joined) count_new(machine.zone);
  }
}

std::vector<Symbol> Roster::zones_to_fill() const {
  std::vector<Symbol> zones = live_zones_;
  sort_stably(zones, {}, [&](Symbol zone) { return by_zone.at(zone); });
  return zones;
}

void Roster::count_new(Symbol zone) {
  ++size;
  ++by_zone[zone];
}

std::vector<Roster> rosters_of(const ObjectStore& objects, const Fleet& fleet) {
  std::vector<Roster> rosters;
  objects.each<NodeGroup>(
      [&](const NodeGroup& group) { rosters.emplace_back(group, objects, fleet); });
  return rosters;
}

bool concerns_node_groups(const ObjectStore& objects, const Change& change) {
  if (change.subject().kind != NodeGroup::kKind && objects.all(NodeGroup::kKind).empty())
    return false;
  require_full_engine();
  return true;
}

}  // namespace schedscope
