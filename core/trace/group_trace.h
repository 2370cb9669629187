#pragma once

// The trace's account of a group cycle. web/src/engine/pod-groups.ts describes each field.

#include "trace/verdicts.h"

namespace schedscope {

enum class GroupOutcome : std::uint8_t { Scheduled, WaitsForPreemption, Unschedulable, Error };
enum class GroupPreemptionResult : std::uint8_t {
  Found,
  UnderWay,    // Its earlier victims are still leaving.
  NotAllowed,  // By a member's policy, a topology constraint or the profile.
  NoVictims,
  NotHelpful,
};

struct MemberTrial {
  std::string pod;
  Symbol node;
  std::vector<std::string> victims;
  std::string message;
  std::vector<Symbol> rejected_by;
  std::vector<NodeVerdict> verdicts;  // Only for a placement's first member that found no node.
};

struct PlacementTrial {
  Symbol value;
  std::vector<Symbol> nodes;  // Empty if any node will do.
  std::vector<MemberTrial> trials;
  bool fits = false;
  std::vector<std::pair<Symbol, std::int64_t>> scores;
};

struct GroupPreemptionAccount {
  struct Unit {
    Symbol group;
    std::vector<std::string> pods;
    std::int32_t priority = 0;
    bool violates_budget = false;
    bool is_victim = false;
  };

  GroupPreemptionResult result = GroupPreemptionResult::NotAllowed;
  std::int32_t priority = 0;
  std::size_t unit_count = 0;
  std::vector<Unit> units;
  std::vector<MemberTrial> trials;
};

// An AttemptRecord for each member follows it.
struct GroupCycleRecord {
  Symbol group;
  std::int32_t min_count = 0;
  std::size_t already_placed = 0;
  std::vector<std::string> members;
  Symbol topology_key;
  std::vector<PlacementTrial> placements;
  std::optional<std::size_t> reported;
  GroupOutcome outcome = GroupOutcome::Unschedulable;
  std::string message;
  std::optional<GroupPreemptionAccount> preemption;
};

}  // namespace schedscope
