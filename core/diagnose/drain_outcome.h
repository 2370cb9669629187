#pragma once

#include "diagnose/case.h"

namespace schedscope {

struct DrainOutcome {
  std::vector<Symbol> nodes;
  std::map<std::string, Symbol> moved;
  std::map<std::string, std::string> stranded;
  std::map<std::string, std::vector<std::string>> blocked;
  std::vector<std::string> lost;
  std::vector<std::string> victims;
  std::vector<std::string> unjudged;
  std::vector<std::string> staying;
  std::vector<Gap> gaps;
};

// Drains the node of that name, or else every node of that zone. A dump may hold no workloads, so
// each evicted pod is replaced by a copy of itself.
DrainOutcome drain_outcome(Case& subject, Symbol node, Symbol zone);

}  // namespace schedscope
