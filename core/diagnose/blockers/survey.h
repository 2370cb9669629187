#pragma once

#include "diagnose/findings.h"
#include "diagnose/sandbox.h"

namespace schedscope {

// Every filter's verdict on every node, as things stand in the sandbox. Each group has the details
// of at most `most_nodes`. With `only`, it looks at those nodes alone.
Survey survey_nodes(Sandbox& sandbox, const Pod& pod, std::size_t most_nodes,
                    std::span<const Symbol> only = {});
inline constexpr std::size_t kNodesShownAbridged = 3;
// Fixes are sought on so many of the nearest groups.
inline constexpr std::size_t kGroupsSearched = 12;

// Of those that were candidates. There must be a group.
const LikeNodes& largest_group(const Survey& survey);

// Without the taint that only mirrors a cordon.
std::vector<const Blocker*> distinct_blockers(const NodeReport& node);
// "cordoned + Insufficient cpu".
Reason title_of(const NodeReport& node);

inline const std::vector<Symbol> kVolumePlugins{Symbol("VolumeBinding"),
                                                Symbol("VolumeRestrictions"), Symbol("VolumeZone"),
                                                Symbol("NodeVolumeLimits")};

// Whether the node lacks room that no eviction could make.
bool is_too_small(const NodeReport& node);

// What the node has left for the pod, which must leave room for nominated pods of its rank or
// above.
std::int64_t free_for(const Pod& pod, const NodeInfo& node, const Nominator& nominator,
                      Symbol resource);

// What a new node like it would not have to give.
std::int64_t requested_by_daemons(const NodeInfo& node, Symbol resource);

// A resource of which the pod asks for more than a node has left.
struct Shortfall {
  Symbol resource;
  std::int64_t requested = 0;
  std::int64_t free = 0;
};
std::vector<Shortfall> shortfalls_on(const Pod& pod, const NodeInfo& node);

// Our words for it, or else the real scheduler's.
Reason account_of(const Rejection& rejection);

// Empty if the rejection has none of that name.
std::string_view operand_of(const Rejection& rejection, std::string_view name);

}  // namespace schedscope
