#pragma once

#include "diagnose/loaded_cluster.h"
#include "evidence/examination.h"

namespace schedscope {

struct RankedNode {
  Symbol name;
  std::int64_t total = 0;
  std::vector<std::pair<Symbol, std::int64_t>> scores;  // Normalised and weighted, by plugin.
};

// Nodes that refuse the pod alike.
struct RefusingNodes {
  Reason title;
  std::vector<Symbol> nodes;
};

// How a placed pod would be scheduled if it were taken off its node and tried again today. A
// cluster keeps no record of the real decision.
struct Reconstruction {
  Symbol node;
  // "only", "best", "tied", "outscored", "refused", "unjudged", or "bypassed" if nothing chose.
  std::string_view verdict;
  Reason summary;
  std::size_t feasible = 0;
  std::vector<RankedNode> ranking;  // The best few, and its own. That comes first among equals.
  std::vector<RefusingNodes> refusing;
  std::vector<Reason> caveats;
};

// Throws an InputError that tells why, if the pod is not there or has no node now.
PodRef find_placed(const LoadedCluster& cluster, std::string_view key);
// Its own, or else the first.
const Profile& profile_to_judge(const World& world, const Pod& pod);

// `exam` is of that pod.
Reconstruction why_that_node(const LoadedCluster& cluster, const Pod& pod, const Examination& exam);

}  // namespace schedscope
