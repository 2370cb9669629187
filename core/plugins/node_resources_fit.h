#pragma once

#include "plugins/insufficient_resource.h"
#include "plugins/resource_allocation.h"

namespace schedscope {

struct NodeResourcesFitArgs {
  ScoringStrategy strategy;
  std::vector<Symbol> ignored_resources;
  std::vector<Symbol> ignored_groups;
};

// Keeps a node's requests within what it can allocate, and scores by how full it would be.
std::unique_ptr<Plugin> make_node_resources_fit(NodeResourcesFitArgs args);

std::vector<InsufficientResource> fits_request(const Resources& request, const NodeInfo& node);

// Its cycle state, which core/fast reads too.
struct FitFilterState {
  Resources request;  // Without the resources that the profile ignores.
};
struct FitScoreState {
  const ScoringStrategy* strategy;
  std::vector<ScoredResource> resources;
};

}  // namespace schedscope
