#pragma once

// Whether a group can help a Pending pod, and which group should grow. Upstream:
// core/scaleup/orchestrator.

#include "autoscaler/expanders.h"

namespace schedscope {

struct GroupVerdict {
  enum class Outcome : std::uint8_t { Fits, Refuses, AtMax, OverLimit, NotReady, ZoneLost };

  const NodeGroup* group = nullptr;
  Outcome outcome = Outcome::Fits;
  Reason why;   // A clause about the group.
  Symbol zone;  // Of the new node that takes the pod or, if none does, of the first that was tried.
  // Set if no new node takes the pod, whatever the outcome. So without it, a higher limit helps.
  std::optional<Rejection> rejection;
  std::vector<std::string> event_reasons;  // In Cluster Autoscaler's words.

  bool fits() const { return outcome == Outcome::Fits; }
};
std::string_view name_of(GroupVerdict::Outcome outcome);

// One for each of the situation's rosters.
std::vector<GroupVerdict> verdicts_for(const Situation& situation, ClusterSnapshot& snapshot,
                                       const Pod& pod);

struct ScaleUpPlan {
  std::vector<std::vector<GroupVerdict>> verdicts;  // For each set.
  std::optional<Expansion> expansion;
};

ScaleUpPlan plan_scale_up(const Situation& situation, ClusterSnapshot& snapshot,
                          std::span<const PodSet> sets, Rng& rng);

// For verdicts of which none fits: ours as a clause, and the message of NotTriggerScaleUp.
Reason why_no_scale_up(std::span<const GroupVerdict> verdicts);
std::string no_scale_up_event(std::span<const GroupVerdict> verdicts);

}  // namespace schedscope
