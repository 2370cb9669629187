#pragma once

#include "scheduler/member_trials.h"

namespace schedscope {

inline constexpr const char* kGroupUnschedulable = "pod group is unschedulable";

// The whole group, tried in one placement.
struct PlacementResult {
  Placement placement;
  std::vector<MemberResult> members;  // Fewer than all, if the trial stopped early.
  GroupOutcome outcome = GroupOutcome::Unschedulable;
  std::vector<std::string> reasons;              // In the real scheduler's words.
  std::vector<std::pair<Symbol, Score>> scores;  // Weighted, by plugin.

  bool fits() const { return outcome <= GroupOutcome::WaitsForPreemption; }
  std::vector<PodRef> placed_members() const;
};

// The whole group, tried in every placement.
struct GroupResult {
  std::vector<PlacementResult> placements;
  std::optional<std::size_t> reported;  // The best that fits, or else the first.
  GroupOutcome outcome = GroupOutcome::Unschedulable;
  std::string message;

  // Those that were tried in the reported placement.
  std::span<const MemberResult> members() const;
};

// Finds out where the members would go, and leaves the cache as it was.
GroupResult place_group(Handle& handle, const GroupRequest& request);

}  // namespace schedscope
