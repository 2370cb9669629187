#pragma once

// What the autoscaler makes of the cluster at one moment, for reports, figures and diagnosis.

#include "autoscaler/scale_down.h"
#include "autoscaler/scale_up.h"

namespace schedscope {

// About Pending pods that are alike.
struct PodOutlook {
  enum class State : std::uint8_t { WillScaleUp, AwaitsNode, NoScaleUp };

  PodSet pods;
  State state = State::NoScaleUp;
  Reason why;   // A clause.
  Symbol node;  // That they await.
  std::vector<GroupVerdict> verdicts;
};
std::string_view name_of(PodOutlook::State state);

struct Outlook {
  std::vector<PodOutlook> pods;
  std::vector<NodeStanding> nodes;
};

// `extra` is a pod to judge even if the scheduler has yet to mark it as unschedulable, or null.
// The result points into `situation`.
Outlook outlook_of(const Situation& situation, const PodRef& extra = nullptr);

Reason why_expendable(const Situation& situation);

}  // namespace schedscope
