#pragma once

// Which Pending pods ask for a new node. Upstream: core/podlistprocessor.

#include "autoscaler/snapshot.h"

namespace schedscope {

// Pods that any node treats alike, so that one can stand for all.
using PodSet = std::vector<PodRef>;

struct Triage {
  std::vector<PodSet> needing_nodes;
  std::vector<PodRef> expendable;
  // With a node that has room for it, now or once it has booted.
  std::vector<std::pair<PodRef, Symbol>> provided_for;
};

// The scheduler has said that it fits nowhere, and has not nominated it.
bool is_marked_unschedulable(const Pod& pod);
std::vector<PodRef> unschedulable_pods(const Situation& situation);
// Those that are provided for stay on their nodes in the snapshot.
Triage triage_pods(const Situation& situation, ClusterSnapshot& snapshot, std::vector<PodRef> pods);
// A new pod may be the first of many, so the autoscaler waits a little.
Millis when_old_enough(const Situation& situation, std::span<const PodSet> sets);

}  // namespace schedscope
