#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// What becomes of the pods of drained nodes. Each is known by its key before the drain.
struct DrainOutcome {
  std::vector<Symbol> nodes;
  std::string steps;                       // As JSON.
  std::map<std::string, Symbol> moved;     // With the node of its replacement.
  std::map<std::string, Symbol> returned;  // The same, but that is a drained node.
  std::map<std::string, Reason> stranded;  // Its replacement fits nowhere, or is not made.
  std::map<std::string, std::vector<std::string>> blocked;  // By these disruption budgets.
  std::vector<std::string> stuck;                           // It stays terminating.
  std::vector<std::string> lost;      // It has no controller, or its eviction fails its Job.
  std::vector<std::string> victims;   // Pods elsewhere that go as a result.
  std::vector<std::string> unjudged;  // The input lacks what decides it.
  std::vector<std::string> staying;   // DaemonSet and static pods.
  std::vector<Gap> gaps;
  std::vector<Reason> caveats;
};

// Plays a drain step for each of the nodes, and for each node of the zones, all at once and with
// the controllers at work. The answer is read from the world that this leaves.
DrainOutcome drain_outcome(LoadedCluster& cluster, const std::vector<Symbol>& nodes,
                           const std::vector<Symbol>& zones);

}  // namespace schedscope
