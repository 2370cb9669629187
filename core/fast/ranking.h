#pragma once

#include "fast/scorers.h"
#include "framework/fast_paths.h"

namespace schedscope::fast {

// What a profile's rankings have in common.
struct RankingPlan {
  explicit RankingPlan(const Profile& profile);

  std::uint64_t id = new_plan_id();
  std::vector<Scorer> scorers;  // By PluginIndex.
  // These two score a node by its room alone, whatever the other nodes get.
  std::optional<PluginIndex> fit;
  std::optional<PluginIndex> balance;
};

// The sum of scores, and the nodes that share the highest.
BestNodes best_nodes(const Cycle& cycle, const RankingPlan& plan, NodeSpan nodes);

}  // namespace schedscope::fast
