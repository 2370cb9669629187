#pragma once

#include <vector>

#include "cluster/cache.h"

namespace schedscope::fast {

// A node selector term made ready for one cycle: it reads the cache's label columns, and judges
// each distinct label value once instead of once for every node.
class NodeMatcher {
 public:
  // `labels` must outlive it.
  NodeMatcher(std::span<const Requirement> labels, const Cache& cache) {
    constexpr std::size_t kMostValuesToTabulate = 256;
    for (const Requirement& requirement : labels) {
      Check& check = checks_.emplace_back(Check{&requirement, &cache.column(requirement.key)});
      if (check.column->values.size() > kMostValuesToTabulate) continue;
      check.accepts.reserve(check.column->values.size() + 1);
      check.accepts.push_back(requirement.accepts(std::nullopt) ? 1 : 0);
      for (const Symbol value : check.column->values) {
        check.accepts.push_back(requirement.accepts(value) ? 1 : 0);
      }
    }
  }

  // Calls `visit(position, matches)` for each node, with 1 or 0.
  template <class Visit>
  void each_node(std::span<const NodeId> nodes, const Visit& visit) const {
    if (checks_.size() != 1 || checks_[0].accepts.empty()) {
      for (std::size_t i = 0; i < nodes.size(); ++i) visit(i, matches(nodes[i]) ? 1 : 0);
      return;
    }
    const std::uint16_t* const accepts = checks_[0].accepts.data() + 1;
    const Domain* const domain_of = checks_[0].column->domain_of.data();
    for (std::size_t i = 0; i < nodes.size(); ++i) visit(i, accepts[domain_of[nodes[i]]]);
  }

 private:
  struct Check {
    const Requirement* requirement;
    const LabelColumn* column;
    std::vector<std::uint16_t> accepts;  // By Domain + 1, so that kNoDomain is first.
  };

  bool matches(NodeId node) const {
    return std::ranges::all_of(checks_, [&](const Check& check) {
      return check.accepts.empty() ? check.requirement->accepts(check.column->value_of(node))
                                   : check.accepts[check.column->domain_of[node] + 1] != 0;
    });
  }

  std::vector<Check> checks_;
};

}  // namespace schedscope::fast
