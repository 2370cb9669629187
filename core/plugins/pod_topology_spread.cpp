#include "plugins/pod_topology_spread.h"

#include "framework/cycle.h"
#include "plugins/spread_score.h"

namespace schedscope {
namespace {

// One DoNotSchedule constraint, counted for this cycle.
class SkewCheck {
 public:
  SkewCheck(const Cache& cache, const Pod& pod, const SpreadConstraint& rule,
            std::span<const SpreadConstraint> all)
      : rule(&rule),
        column(&cache.column(rule.topology_key)),
        scope_(&eligible_nodes(cache, pod, rule, all)),
        tally_(&count_peers(cache, pod, rule, *scope_)),
        self_(rule.selector.matches(pod.labels) ? 1 : 0) {
    for (const Domain domain : scope_->domains) {
      const std::int32_t pods = tally_->by_domain[domain];
      second_fewest_ = std::min(second_fewest_, std::max(pods, fewest_));
      fewest_ = std::min(fewest_, pods);
    }
  }

  const SpreadConstraint* rule;
  const LabelColumn* column;

  bool lacks_domains() const { return std::ssize(scope_->domains) < rule->min_domains; }
  std::int64_t with_pod(Domain domain) const { return tally_->at(domain) + imagined_ + self_; }
  std::int64_t fewest(Domain domain) const {
    if (lacks_domains()) return 0;
    if (imagined_ == 0) return fewest_;
    const std::int32_t before = tally_->at(domain);
    return std::min(before + imagined_, before == fewest_ ? second_fewest_ : fewest_);
  }
  bool allows(Domain domain) const { return with_pod(domain) - fewest(domain) <= rule->max_skew; }

  // Leaves the verdicts of the nodes that it allows as they are.
  void reject(NodeSpan nodes, std::span<Verdict> verdicts, std::size_t cause) const {
    const auto judge = [&, domain_of = column->domain_of.data()](const auto& is_allowed) {
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Domain domain = domain_of[nodes[i]->id];
        const Verdict so_far = verdicts[i];
        verdicts[i] = domain == kNoDomain  ? Verdict::unresolvable(cause)
                      : is_allowed(domain) ? so_far
                                           : Verdict::unschedulable(cause);
      }
    };
    if (imagined_ != 0) return judge([&](Domain domain) { return allows(domain); });
    judge([most = fewest(0) + rule->max_skew - self_,
           pods = tally_->by_domain.data()](Domain domain) { return pods[domain] <= most; });
  }

  // Unlike the count itself, this does not pass over terminating pods or the selector {}.
  void imagine(const Pod& other, const NodeInfo& node, int sign) {
    if (scope_->counted_in[node.id] != kNoDomain && rule->selector.matches(other.labels)) {
      imagined_ += sign;
    }
  }

 private:
  const Scope* scope_;
  const Tally* tally_;
  std::int32_t self_;
  std::int32_t fewest_ = INT32_MAX;
  std::int32_t second_fewest_ = INT32_MAX;
  std::int32_t imagined_ = 0;
};

class PodTopologySpread : public Plugin {
 public:
  explicit PodTopologySpread(DefaultConstraints defaults)
      : Plugin("PodTopologySpread",
               {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        defaults_(std::move(defaults)) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    checks_.clear();
    constraints_ = hard_constraints(cycle.handle, cycle.pod);
    for (const SpreadConstraint& rule : constraints_) {
      checks_.emplace_back(cycle.handle.cache(), cycle.pod, rule, constraints_);
    }
    return {checks_.empty() ? Status::skip() : Status()};
  }

  void imagine(Cycle& cycle, const Pod& other, const NodeInfo& node, int sign) override {
    if (other.ns != cycle.pod.ns) return;
    for (SkewCheck& check : checks_) check.imagine(other, node, sign);
  }

  // A verdict's cause is the constraint's position.
  bool filter(Cycle&, NodeSpan nodes, std::span<Verdict> verdicts) override {
    std::ranges::fill(verdicts, Verdict());
    // From the last, so that the first constraint that a node breaks has the final word.
    for (std::size_t i = checks_.size(); i-- > 0;) checks_[i].reject(nodes, verdicts, i);
    return true;
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    return {cat("node(s) didn't match pod topology spread constraints",
                verdict.code() == Code::Unschedulable ? "" : " (missing required label)")};
  }

  Detail explain(const Cycle&, const NodeInfo& node, Verdict verdict) const override {
    const SkewCheck& check = checks_[verdict.cause()];
    const Domain domain = check.column->domain_of[node.id];
    Detail detail;
    detail.at("spec.topologySpreadConstraints");
    if (domain == kNoDomain)
      return detail.say("has no label ").operand("key", check.rule->topology_key);
    detail.operand("domain", check.column->values[domain]).say(" would have ");
    detail.operand("count", check.with_pod(domain));
    detail.say(check.lacks_domains() ? " against " : ", the emptiest has ");
    detail.operand("fewest", check.fewest(domain));
    if (check.lacks_domains()) detail.say(" (fewer domains than minDomains)");
    detail.say(": skew ").operand("skew", check.with_pod(domain) - check.fewest(domain));
    return detail.say(" is over ").operand("maxSkew", check.rule->max_skew);
  }

  Status pre_score(Cycle& cycle, NodeSpan nodes) override {
    return scorer_.prepare(cycle.handle, cycle.pod, nodes, defaults_) ? Status() : Status::skip();
  }

  Status score(Cycle&, NodeSpan nodes, std::span<Score> scores) override {
    scorer_.score(nodes, scores);
    return {};
  }

  void normalize(NodeSpan, std::span<Score> scores) const override { scorer_.normalize(scores); }

  std::string missing_state_error(Point point) const override {
    return point == Point::Filter
               ? "reading \"PreFilterPodTopologySpread\" from cycleState: not found"
               : "error reading \"PreScorePodTopologySpread\" from cycleState: not found";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    using namespace action;
    return {
        {{{resource::kPod, kAdd | kDelete | kUpdatePodLabel |
                               (behaviour.queueing_hints ? kUpdatePodToleration : 0)},
          std::bind_front(&PodTopologySpread::after_pod_change, this),
          "a pod that a constraint counts arrives, leaves, or starts or stops matching"},
         on_node(behaviour, kAdd | kDelete | kUpdateNodeLabel | kUpdateNodeTaint,
                 std::bind_front(&PodTopologySpread::after_node_change, this),
                 "a node with the topology keys arrives, leaves, or changes domain or taints")}};
  }

 private:
  std::vector<SpreadConstraint> hard_constraints(const Handle& handle, const Pod& pod) const {
    return effective_constraints(pod, true, defaults_, handle.objects);
  }

  Hint after_pod_change(const Handle& handle, const Pod& waiting, const Change& change) const {
    const Pod* before = change.old_as<Pod>();
    const Pod* after = change.new_as<Pod>();
    for (const Pod* pod : {before, after}) {
      if (!pod || pod->uid == waiting.uid) continue;
      if (!pod->is_assigned()) return Hint::skip("that pod is on no node");
      if (pod->ns != waiting.ns) return Hint::skip("that pod is in another namespace");
    }
    const bool tolerates_more = before && after && after->uid == waiting.uid &&
                                before->spec->tolerations != after->spec->tolerations;
    for (const SpreadConstraint& rule : hard_constraints(handle, waiting)) {
      if (tolerates_more && rule.honors_taints) {
        return Hint::queue("the pod's tolerations decide which nodes count, and they changed");
      }
      const auto counts = [&](const Pod* pod) { return pod && rule.selector.matches(pod->labels); };
      if (counts(before) != counts(after)) return Hint::queue("a count of matching pods changed");
    }
    return Hint::skip("no count of matching pods changed");
  }

  Hint after_node_change(const Handle& handle, const Pod& waiting, const Change& change) const {
    const auto rules = hard_constraints(handle, waiting);
    const Node* before = change.old_as<Node>();
    const Node* after = change.new_as<Node>();
    const bool counted = before && has_all_keys(*before, rules);
    if (counted != (after && has_all_keys(*after, rules))) {
      return Hint::queue(counted ? "a node left the topology" : "a node joined the topology");
    }
    if (!counted) return Hint::skip("the node lacks a topology key");
    for (const SpreadConstraint& rule : rules) {
      if (before->labels.find(rule.topology_key) != after->labels.find(rule.topology_key)) {
        return Hint::queue("the node moved to another domain");
      }
    }
    return before->taints != after->taints
               ? Hint::queue("the node's taints changed")
               : Hint::skip("the node's domains and taints are as before");
  }

  DefaultConstraints defaults_;
  std::vector<SpreadConstraint> constraints_;
  std::vector<SkewCheck> checks_;
  SpreadScorer scorer_;
};

}  // namespace

std::unique_ptr<Plugin> make_pod_topology_spread(DefaultConstraints defaults) {
  return std::make_unique<PodTopologySpread>(std::move(defaults));
}

}  // namespace schedscope
