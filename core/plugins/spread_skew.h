#pragma once

#include "plugins/spread_rules.h"

namespace schedscope {

// One DoNotSchedule constraint, and the pods that it matches in each domain.
class SpreadCount {
 public:
  // `all` are the pod's DoNotSchedule constraints: only a node that has all their keys counts.
  SpreadCount(const Cache& cache, const Pod& pod, const SpreadConstraint& constraint,
              std::span<const SpreadConstraint> all);

  SpreadConstraint constraint;
  const LabelColumn* labels;  // Each node's value for the topology key.

  // kNoDomain if the node lacks the key.
  Domain domain_of(const NodeInfo& node) const { return labels->domain_of[node.id]; }

  // How far the domain would be ahead of the emptiest one, with the incoming pod in it.
  std::int64_t skew(Domain domain) const { return with_pod(domain) - global_minimum(domain); }
  std::int64_t with_pod(Domain domain) const { return counts_->at(domain) + added_ + self_match_; }
  std::int64_t global_minimum(Domain domain) const {
    if (lacks_domains()) return 0;
    if (added_ == 0) return fewest_;
    // Pods that were added or removed on trial are all in `domain`.
    const std::int32_t before = counts_->at(domain);
    return std::min(before + added_, before == fewest_ ? second_fewest_ : fewest_);
  }
  // With fewer domains than minDomains, the missing ones count as empty. That keeps pods waiting
  // until an autoscaler adds them.
  bool lacks_domains() const { return std::ssize(topology_->domains) < constraint.min_domains; }

  const Topology& topology() const { return *topology_; }
  const std::vector<std::int32_t>& pods_by_domain() const { return counts_->by_domain; }

  // `other` joins (1) or leaves (-1) the node on trial.
  void update(const Pod& other, const NodeInfo& node, int sign);

 private:
  const Topology* topology_;
  const PodCounts* counts_;
  std::int32_t self_match_;  // 1 if the constraint matches the incoming pod itself.
  std::int32_t added_ = 0;
  // The runner-up takes over when a trial adds pods to the emptiest domain.
  std::int32_t fewest_ = INT32_MAX;
  std::int32_t second_fewest_ = INT32_MAX;
};

// PodTopologySpread's cycle state for Filter.
struct SpreadFilterState {
  std::vector<SpreadCount> counts;
};

}  // namespace schedscope
