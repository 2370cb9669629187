#include "plugins/spread_score.h"

#include <cmath>

#include "framework/score_math.h"

namespace schedscope {

bool SpreadScorer::prepare(const Handle& handle, const Pod& pod, NodeSpan nodes,
                           const DefaultConstraints& defaults) {
  const auto constraints = effective_constraints(pod, false, defaults, handle.objects);
  if (constraints.empty()) return false;
  const Cache& cache = handle.cache();
  // The system's defaults must also work in clusters that have no zones.
  const bool needs_all_keys = defaults || !pod.spec->spread.empty();
  const auto needed = std::span(constraints).first(needs_all_keys ? constraints.size() : 0);

  ignored_.assign(nodes.size(), 0);
  ignored_count_ = 0;
  for (const SpreadConstraint& constraint : needed) {
    const LabelColumn& column = cache.column(constraint.topology_key);
    for (std::size_t i = 0; column.has_gaps && i < nodes.size(); ++i) {
      if (column.domain_of[nodes[i]->id] != kNoDomain || ignored_[i] != 0) continue;
      ignored_[i] = 1;
      ++ignored_count_;
    }
  }

  terms_.clear();
  for (const SpreadConstraint& constraint : constraints) {
    const LabelColumn& column = cache.column(constraint.topology_key);
    const bool by_node = constraint.topology_key == kHostnameLabel;
    const Scope& scope = by_node ? cache.scope({}) : eligible_nodes(cache, pod, constraint, needed);
    const std::size_t domains =
        by_node ? nodes.size() - ignored_count_ : count_domains(column, nodes);
    // With more domains each holds fewer pods, so one pod weighs more.
    terms_.push_back({&column, &count_peers(cache, pod, constraint, scope), by_node,
                      std::log(static_cast<double>(domains + 2)),
                      static_cast<double>(constraint.max_skew - 1)});
  }
  return true;
}

std::size_t SpreadScorer::count_domains(const LabelColumn& column, NodeSpan nodes) const {
  std::vector<std::uint8_t> seen(column.values.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    // A missing label counts as the empty value.
    if (ignored_[i] == 0) seen[std::max(column.domain_of[nodes[i]->id], 0)] = 1;
  }
  return std::ranges::count(seen, 1);
}

void SpreadScorer::score(NodeSpan nodes, std::span<Score> scores) {
  sums_.resize(nodes.size());
  double* const sums = sums_.data();
  std::fill_n(sums, nodes.size(), 0);
  for (const Term term : terms_) {
    const Domain* const domain_of = term.column->domain_of.data();
    const std::int32_t* const peers = term.tally->by_domain.data();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const NodeId node = nodes[i]->id;
      const Domain domain = domain_of[node];
      if (domain == kNoDomain) continue;
      sums[i] += peers[term.by_node ? node : domain] * term.weight + term.offset;
    }
  }
  score_in_pairs(scores, [sums](std::size_t i, std::size_t j) {
    const DoublePair sum{sums[i], sums[j]};
    const DoublePair whole = rounded_down(sum);
    return whole + rounded_down((sum - whole) * 2.0);
  });
  for (std::size_t i = 0; ignored_count_ > 0 && i < scores.size(); ++i) {
    if (ignored_[i] != 0) scores[i] = 0;
  }
}

void SpreadScorer::normalize(std::span<Score> scores) const {
  const auto each_counted = [&](const auto& visit) {
    if (ignored_count_ == 0) {
      for (Score& score : scores) visit(score);
      return;
    }
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (ignored_[i] == 0) visit(scores[i]);
    }
  };
  Score lowest = INT64_MAX;
  Score highest = 0;
  each_counted([&](Score score) {
    lowest = std::min(lowest, score);
    highest = std::max(highest, score);
  });
  if (highest == 0) return each_counted([](Score& score) { score = kMaxScore; });
  each_counted([sum = highest + lowest, of_highest = PercentOf(highest)](Score& score) {
    score = of_highest(sum - score);
  });
}

}  // namespace schedscope
