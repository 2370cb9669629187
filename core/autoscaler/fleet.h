#pragma once

// The machines behind the node groups: those that boot, those that leave, and the zones that can
// have any. These are the cloud's facts, and hold with or without an autoscaler.

#include "api/node_group.h"
#include "controllers/controller.h"

namespace schedscope {

// One that has been asked for, and cannot take pods yet.
struct Machine {
  Symbol name;
  Symbol group;
  Symbol zone;
  Millis ready_at = 0;
  bool has_joined = false;  // Its Node exists, so far for DaemonSets alone.
};

struct Fleet {
  std::vector<Machine> booting;
  std::map<Symbol, Millis> retiring;  // Nodes that go once they are drained, and since when.
  std::set<Symbol> lost_zones;
  // By group.
  std::map<Symbol, std::int32_t> last_numbers;
  std::map<Symbol, std::int32_t> sizes_acted_on;
};

// `state` is the controllers'.
const Fleet& fleet_in(const StateByType& state);

// One group's share of the fleet.
struct Roster {
  Roster(const NodeGroup& group, const ObjectStore& objects, const Fleet& fleet);

  // Its zones that are not lost, the one with the fewest machines first.
  std::vector<Symbol> zones_to_fill() const;
  void count_new(Symbol zone);

  const NodeGroup* group;
  std::vector<NodeRef> nodes;  // By name.
  std::int32_t size = 0;       // Nodes, and machines that boot: the cloud's target size.
  std::int32_t booting = 0;
  std::int32_t retiring = 0;
  std::map<Symbol, std::int32_t> by_zone;  // Without those that retire.

 private:
  std::vector<Symbol> live_zones_;
};

// Every group's, by name.
std::vector<Roster> rosters_of(const ObjectStore& objects, const Fleet& fleet);

// Whether there is a group, or the change is to one. Without any, nothing in this folder runs.
bool concerns_node_groups(const ObjectStore& objects, const Change& change);

}  // namespace schedscope
