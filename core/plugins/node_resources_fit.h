#pragma once

#include "plugins/allocation_score.h"

namespace schedscope {

struct NodeResourcesFitArgs {
  ScoringStrategy strategy;
  std::vector<Symbol> ignored_resources;
  std::vector<Symbol> ignored_groups;
};

// Keeps a node's requests within what it can allocate, and scores by how full it would be.
std::unique_ptr<Plugin> make_node_resources_fit(NodeResourcesFitArgs args);

}  // namespace schedscope
