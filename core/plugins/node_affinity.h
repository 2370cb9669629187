#pragma once

#include "framework/plugin.h"

namespace schedscope {

// Keeps a pod to the nodes whose labels it requires, and draws it to those that it prefers.
// `added` is the profile's addedAffinity, which holds for every pod beside its own.
std::unique_ptr<Plugin> make_node_affinity(NodeAffinityRules added);

// Its cycle state, which core/fast reads too.
struct NodeAffinityFilterState {
  const NodeSelector* enforced;  // The profile's, or null.
};
struct NodeAffinityScoreState {
  std::vector<const PreferredNodeTerm*> preferred;  // The pod's and the profile's.
};

}  // namespace schedscope
