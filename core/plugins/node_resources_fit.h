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

// Its cycle state, which core/fast reads too.
struct FitFilterState {
  Resources request;             // Without the resources that the profile ignores.
  std::vector<Symbol> provided;  // Those of its resources that a DeviceClass provides.

  // On a node that has none of such a resource, DynamicResources looks for devices instead.
  bool leaves_to_devices(Symbol resource, const Resources& allocatable) const {
    return std::ranges::count(provided, resource) > 0 && allocatable.get(resource) == 0;
  }
};
struct FitScoreState {
  const ScoringStrategy* strategy;
  std::vector<ScoredResource> resources;
};

std::vector<InsufficientResource> fits_request(const FitFilterState& wanted, const NodeInfo& node);

}  // namespace schedscope
