#pragma once

// What keeps a pod group waiting. Its members wait for one reason, so it is found once for all.

#include "api/pod_group.h"
#include "diagnose/loaded_cluster.h"
#include "evidence/supposition.h"

namespace schedscope {

struct GroupStanding {
  enum class Cause : std::uint8_t {
    NoPodGroup,
    TooFewMembers,
    MembersHeld,  // Enough exist, but some of those that it needs are gated.
    NoRoom,
    Preempts,
    Error,
    None,  // It would be scheduled now.
  };

  Symbol key;
  PodGroupRef group;  // Null if it is missing.
  Cause cause = Cause::None;
  std::vector<PodRef> waiting;  // All of its members that have no node.
  std::vector<PodRef> held;     // Those of them that a gate of their own keeps from being tried.
  std::size_t placed = 0;

  // The rest is set only if its members are tried.
  std::optional<GroupCycleRecord> cycle;
  std::optional<std::size_t> nearest;  // The placement that holds most.
  PodRef stuck;                        // The first member that found no node there.
  std::vector<SupposedPod> before_stuck;

  std::size_t min_count() const { return group ? group->min_count : 0; }
  std::size_t members() const { return placed + waiting.size(); }
  const PlacementTrial* nearest_placement() const {
    return nearest ? &cycle->placements[*nearest] : nullptr;
  }
  // How many members have a node in it, those that were placed before included.
  std::size_t fit() const;
  // The node that the member holds in it, if any.
  Symbol trial_node_of(const Pod& member) const;
  // "rack=r1". Empty if the group has no topology constraint.
  std::string nearest_domain() const;
};

std::size_t count_with_node(const PlacementTrial& placement);

// Null unless the pod's group has a say in where it goes.
const GroupStanding* standing_for(LoadedCluster& cluster, const Pod& pod);

// What blocks the stuck member in the nearest placement. It leaves the sandbox with the members
// before it on their trial nodes.
Survey survey_stuck_member(Sandbox& sandbox, const GroupStanding& standing, std::size_t most_nodes);

}  // namespace schedscope
