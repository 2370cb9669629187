#pragma once

#include "api/pod_group.h"
#include "scheduler/group_preemption.h"

namespace schedscope {

// All that a group cycle decides. Nothing has been acted on yet.
struct GroupDecision : GroupResult {
  Symbol key;
  PodGroupRef group;  // Null if it is missing.
  const Profile* profile = nullptr;
  std::vector<PodRef> waiting;  // The members that it decides for, in order.
  std::size_t already_placed = 0;
  bool members_disagree = false;  // So nothing was tried.
  std::optional<GroupPreemption> preemption;
  // For each of `waiting`. One that has none keeps the node that it held on trial.
  std::vector<std::optional<Failure>> failures;

  // Whether acting on it would evict a pod that is not already leaving.
  bool evicts_anyone() const;
};

enum class GroupQuestion : std::uint8_t {
  Schedule,    // As Kubernetes does.
  HowManyFit,  // Tries every member, and preempts nobody.
};

// `members` are waiting pods of one group, in order. The cache must have had its snapshot taken.
// `cycle_number` is the queue's once all of them have been popped; without it no member is batched.
GroupDecision decide_for_group(Handle& handle, const SchedulerConfig& config,
                               std::span<const PodRef> members, std::size_t& next_start_node_index,
                               GroupQuestion question, bool with_detail,
                               std::int64_t cycle_number = 0);

// group_account.cpp
GroupCycleRecord account_of(const GroupDecision& decision);

}  // namespace schedscope
