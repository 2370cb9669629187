#pragma once

#include "framework/plugin.h"
#include "plugins/spread_rules.h"

namespace schedscope {

// PodTopologySpread's score: the fewer peers in a node's domains, the better.
class SpreadScorer {
 public:
  // False if the pod has no ScheduleAnyway constraint.
  bool prepare(const Handle& handle, const Pod& pod, NodeSpan nodes,
               const DefaultConstraints& defaults);
  void score(NodeSpan nodes, std::span<Score> scores);
  void normalize(std::span<Score> scores) const;

 private:
  struct Term {
    const LabelColumn* column = nullptr;
    const Tally* tally = nullptr;
    bool by_node = false;
    double weight = 0;
    double offset = 0;
  };
  std::size_t count_domains(const LabelColumn& column, NodeSpan nodes) const;

  std::vector<Term> terms_;
  std::vector<double> sums_;
  std::size_t ignored_count_ = 0;
  std::vector<std::uint8_t> ignored_;  // By position among the scored nodes.
};

}  // namespace schedscope
