#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// `web/src/engine/diagnosis.ts` documents the fields. Each pod is known by its key before the
// drain.
struct DrainOutcome {
  std::vector<Symbol> nodes;
  std::string steps;  // As JSON.
  std::map<std::string, Symbol> moved;
  std::map<std::string, Symbol> returned;
  std::map<std::string, Reason> stranded;
  std::map<std::string, std::vector<std::string>> blocked;
  std::vector<std::string> stuck;
  std::vector<std::string> lost;
  std::vector<std::string> victims;
  std::vector<std::string> unjudged;
  std::vector<std::string> staying;
  std::vector<Gap> gaps;
  std::vector<Reason> caveats;
};

// Plays a drain step for each of the nodes, and for each node of the zones, all at once and with
// the controllers at work. The answer is read from the world that this leaves.
DrainOutcome drain_outcome(LoadedCluster& cluster, const std::vector<Symbol>& nodes,
                           const std::vector<Symbol>& zones);

}  // namespace schedscope
