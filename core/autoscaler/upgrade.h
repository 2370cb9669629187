#pragma once

// Replaces each node of a group with a new one from its template, as the managed platforms do. It
// acts for the user, so it works whichever controllers a scenario lists.

#include "api/workloads.h"
#include "autoscaler/fleet.h"

namespace schedscope {

struct GroupUpgrade {
  // With surge the new node comes first; without, the old one goes first.
  struct Replacement {
    Symbol old_node;
    Symbol zone;
    bool surges = false;
    Symbol new_node;  // Once it is ordered.
  };

  Millis began = 0;
  std::int64_t total = 0;
  std::int64_t most_surge = 0;
  std::int64_t most_unavailable = 0;
  std::vector<Symbol> waiting;  // The last is next.
  std::vector<Replacement> under_way;
  std::optional<Millis> stalled_since;

  std::int64_t done() const { return total - std::ssize(waiting) - std::ssize(under_way); }
};

const Controller& upgrade_controller();

// Throws an InputError if the group's last upgrade has not ended.
void start_upgrade(const ControllerContext& context, const NodeGroup& group, RolloutLimits limits);

// Null if none is under way. `state` is the controllers'.
const GroupUpgrade* upgrade_of(const StateByType& state, Symbol group);

// What an upgrade waits for that may never come.
struct UpgradeHold {
  Symbol node;
  std::string pod;
  Millis since = 0;
  Reason why;  // A clause.
};
std::optional<UpgradeHold> hold_on_upgrade(const StateByType& state, const ObjectStore& objects,
                                           const GroupUpgrade& upgrade);

}  // namespace schedscope
