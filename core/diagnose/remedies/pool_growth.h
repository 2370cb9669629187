#pragma once

// How new nodes come about on the cluster's platform: by whom, from which pool, by which command.

#include "diagnose/remedies/label_plan.h"
#include "diagnose/remedies/remedy.h"

namespace schedscope {

struct WantedNodes {
  const Node& model;
  const LabelPlan& plan;
  int count = 0;
  bool is_larger = false;
  bool is_of_other_kind = false;  // So the model's pool does not make them.
};

// Whether the input shows that the node's pool may not grow.
bool is_at_its_maximum(const Node& node, const RemedyContext& context);
// Gives the remedy that adds the nodes its commands, and adds to its summary and side effects.
void fit_to_platform(const RemedyContext& context, const WantedNodes& wanted, Remedy& remedy);

}  // namespace schedscope
