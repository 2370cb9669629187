#pragma once

#include "framework/plugin.h"
#include "plugins/spread_rules.h"

namespace schedscope {

// PodTopologySpread's cycle state for Score: the pod's ScheduleAnyway constraints, counted.
struct SpreadScoreState {
  struct Term {
    const LabelColumn* labels = nullptr;
    const Topology* topology = nullptr;
    const PodCounts* counts = nullptr;
    bool by_node = false;  // `counts` is by NodeId, and not by domain.
    double weight = 0;
    double offset = 0;
  };

  SpreadScoreState(const Cache& cache, const Pod& pod, std::vector<SpreadConstraint> soft,
                   bool needs_all_keys, NodeSpan nodes);

  // The rule: the fewer matching pods in a node's domains, the better. So the raw score counts
  // pods, and normalizing turns it around.
  Score score(const NodeInfo& node) const;
  void normalize(NodeSpan nodes, std::span<Score> scores) const;
  // A node that lacks a needed key gets 0, and has no part in normalizing.
  bool is_ignored(NodeId node) const;

  std::vector<SpreadConstraint> constraints;
  std::vector<Term> terms;                        // One for each of them.
  std::vector<const LabelColumn*> needed_labels;  // Only those that some node lacks.
};

}  // namespace schedscope
