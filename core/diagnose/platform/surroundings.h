#pragma once

#include "diagnose/platform/karpenter.h"
#include "diagnose/platform/node_marks.h"
#include "diagnose/platform/reports.h"

namespace schedscope {

// What the input shows of the programs around the scheduler.
struct Surroundings {
  Surroundings() = default;
  // `given` are the input's objects as text, or none if what they report is out of date.
  Surroundings(const ObjectStore& objects, std::span<const Step::Item> given);

  bool has_karpenter() const;
  // A NodePool may name start-up taints of its own.
  TaintPurpose purpose_of(const Taint& taint) const;
  // The latest word of Cluster Autoscaler on the pod, and of Karpenter. Null if there is none.
  const ReportedEvent* scale_up_event(const Pod& pod) const;
  const ReportedEvent* karpenter_event(const Pod& pod) const;
  // A node has been asked for, and nothing says that it will not come.
  bool awaits_scale_up(const Pod& pod) const;

  Platform platform = Platform::Unknown;
  Pools pools;
  Karpenter karpenter;
  Reports reports;
  // No node is in two of these.
  std::vector<NodeRef> leaving;
  std::vector<NodeRef> serverless;
  std::vector<NodeRef> starting;
};

}  // namespace schedscope
