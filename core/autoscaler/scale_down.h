#pragma once

// Which nodes are unneeded, and why each of the others stays. Upstream: core/scaledown/planner.

#include "autoscaler/snapshot.h"

namespace schedscope {

inline const Symbol kDeletionCandidateTaint{"DeletionCandidateOfClusterAutoscaler"};
inline const Symbol kToBeDeletedTaint{"ToBeDeletedByClusterAutoscaler"};

// The fullest of a node's resources, by requests.
struct Utilization {
  Symbol resource;
  double share = 0;

  std::int64_t percent() const;  // Rounded up, so that a node above a threshold reads so.
};

struct NodeStanding {
  enum class State : std::uint8_t {
    Booting,
    Leaving,
    Exempt,  // By an annotation, a setting, or an upgrade.
    AtMin,
    Busy,
    Blocked,  // By a pod.
    Unneeded,
  };

  NodeRef node;
  const Roster* roster = nullptr;
  Utilization utilization;
  State state = State::Busy;
  Reason why;       // A clause about the node. Empty for Busy and AtMin: see `why_of`.
  std::string pod;  // That blocks it.
  bool is_empty = true;
};
std::string_view name_of(NodeStanding::State state);
Reason why_of(const Situation& situation, const NodeStanding& standing);

struct NodeSurvey {
  std::vector<NodeStanding> nodes;    // Of every group.
  std::optional<Millis> outdated_at;  // When time alone could change an answer.
};

enum class TrustsMemory : std::uint8_t { Yes, No };

// `snapshot` is made here if it is needed and absent, and loses the unneeded nodes.
NodeSurvey survey_nodes(const Situation& situation, std::optional<ClusterSnapshot>& snapshot,
                        TrustsMemory trusts_memory);

// The first loop that may remove an unneeded node, if nothing changes.
Millis removal_time(const Situation& situation, const Node& node);

}  // namespace schedscope
