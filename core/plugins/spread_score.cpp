#include "plugins/spread_score.h"

#include <cmath>

#include "plugins/score_math.h"

namespace schedscope {

Score SpreadScoreState::score(const NodeInfo& node) const {
  if (is_ignored(node.id)) return 0;
  double sum = 0;
  for (const Term& term : terms) {
    const Domain domain = term.labels->domain_of[node.id];
    if (domain == kNoDomain) continue;
    sum += term.counts->at(term.by_node ? node.id : domain) * term.weight + term.offset;
  }
  return std::llround(sum);
}

void SpreadScoreState::normalize(NodeSpan nodes, std::span<Score> scores) const {
  Score lowest = INT64_MAX;
  Score highest = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (is_ignored(nodes[i]->id)) continue;
    lowest = std::min(lowest, scores[i]);
    highest = std::max(highest, scores[i]);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (is_ignored(nodes[i]->id)) continue;
    scores[i] = highest == 0 ? kMaxNodeScore : percent(highest + lowest - scores[i], highest);
  }
}

bool SpreadScoreState::is_ignored(NodeId node) const {
  return std::ranges::any_of(needed_labels, [&](const LabelColumn* labels) {
    return labels->domain_of[node] == kNoDomain;
  });
}

SpreadScoreState::SpreadScoreState(const Cache& cache, const Pod& pod,
                                   std::vector<SpreadConstraint> soft, bool needs_all_keys,
                                   NodeSpan nodes)
    : constraints(std::move(soft)) {
  const auto needed = std::span(constraints).first(needs_all_keys ? constraints.size() : 0);
  for (const SpreadConstraint& constraint : needed) {
    const LabelColumn& labels = cache.column(constraint.topology_key);
    if (labels.has_gaps) needed_labels.push_back(&labels);
  }
  std::vector<const NodeInfo*> scored(nodes.begin(), nodes.end());
  if (!needed_labels.empty()) {
    std::erase_if(scored, [&](const NodeInfo* node) { return is_ignored(node->id); });
  }

  const auto count_domains = [&](const LabelColumn& labels) -> std::size_t {
    std::vector<std::uint8_t> seen(labels.values.size());
    // A missing label counts as the empty value, whose domain is 0.
    for (const NodeInfo* node : scored) seen[std::max(labels.domain_of[node->id], 0)] = 1;
    return std::ranges::count(seen, 1);
  };
  for (const SpreadConstraint& constraint : constraints) {
    const LabelColumn& labels = cache.column(constraint.topology_key);
    const bool by_node = constraint.topology_key == kHostnameLabel;
    const Topology& topology =
        by_node ? cache.topology({}) : eligible_nodes(cache, pod, constraint, needed);
    // With more domains each holds fewer pods, so one pod weighs more.
    const double weight = std::log((by_node ? scored.size() : count_domains(labels)) + 2.0);
    // A larger maxSkew adds the same to all nodes, which makes their differences matter less.
    const double offset = constraint.max_skew - 1;
    terms.push_back({&labels, &topology, &count_peers(cache, pod, constraint, topology), by_node,
                     weight, offset});
  }
}

}  // namespace schedscope
