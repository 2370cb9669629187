#include "plugins/spread_skew.h"

namespace schedscope {

SpreadCount::SpreadCount(const Cache& cache, const Pod& pod, const SpreadConstraint& constraint,
                         std::span<const SpreadConstraint> all)
    : constraint(constraint),
      labels(&cache.column(constraint.topology_key)),
      topology_(&eligible_nodes(cache, pod, constraint, all)),
      counts_(&count_peers(cache, pod, constraint, *topology_)),
      self_match_(constraint.selector.matches(pod.labels) ? 1 : 0) {
  for (const Domain domain : topology_->domains) {
    const std::int32_t pods = counts_->at(domain);
    second_fewest_ = std::min(second_fewest_, std::max(pods, fewest_));
    fewest_ = std::min(fewest_, pods);
  }
}

// As in Kubernetes, and unlike the count itself, this does not pass over terminating pods or the
// selector {}.
void SpreadCount::update(const Pod& other, const NodeInfo& node, int sign) {
  const bool is_eligible = topology_->counted_in[node.id] != kNoDomain;
  if (is_eligible && constraint.selector.matches(other.labels)) added_ += sign;
}

}  // namespace schedscope
