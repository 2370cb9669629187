#include "plugins/pod_topology_spread.h"

#include "framework/cycle.h"
#include "plugins/spread_score.h"
#include "plugins/spread_skew.h"

namespace schedscope {
namespace {

class PodTopologySpread : public Plugin {
 public:
  explicit PodTopologySpread(DefaultConstraints defaults)
      : Plugin("PodTopologySpread",
               {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        defaults_(std::move(defaults)) {}

  // The rule: with the pod in it, the node's domain may hold at most maxSkew more matching pods
  // than the emptiest domain does.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    constexpr const char* kReason = "node(s) didn't match pod topology spread constraints";
    const auto& counts = cycle.state.read<SpreadFilterState>().counts;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Domain domain = counts[i].domain_of(node);
      if (domain == kNoDomain) {
        return Status::unresolvable(cat(kReason, " (missing required label)")).for_constraint(i);
      }
      if (counts[i].skew(domain) > counts[i].constraint.max_skew) {
        return Status::unschedulable(kReason).for_constraint(i);
      }
    }
    return Status::success();
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    const auto constraints = hard_constraints(cycle.handle, cycle.pod);
    if (constraints.empty()) return {Status::skip()};
    auto& state = cycle.state.write(SpreadFilterState());
    for (const SpreadConstraint& constraint : constraints) {
      state.counts.emplace_back(cycle.handle.cache(), cycle.pod, constraint, constraints);
    }
    return {};
  }

  void add_pod(Cycle& cycle, const Pod& other, const NodeInfo& node) const override {
    update_counts(cycle, other, node, 1);
  }

  void remove_pod(Cycle& cycle, const Pod& other, const NodeInfo& node) const override {
    update_counts(cycle, other, node, -1);
  }

  // A ScheduleAnyway constraint only scores. That rule is in spread_score.cpp.
  Status pre_score(Cycle& cycle, NodeSpan nodes) const override {
    const Pod& pod = cycle.pod;
    auto constraints = effective_constraints(pod, false, defaults_, cycle.handle.objects);
    if (constraints.empty()) return Status::skip();
    // The system's defaults must also work in clusters that have no zones.
    const bool needs_all_keys = defaults_ || !pod.spec->spread.empty();
    cycle.state.write(
        SpreadScoreState(cycle.handle.cache(), pod, std::move(constraints), needs_all_keys, nodes));
    return Status::success();
  }

  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    return {cycle.state.read<SpreadScoreState>().score(node)};
  }

  void normalize_score(const Cycle& cycle, NodeSpan nodes, std::span<Score> scores) const override {
    cycle.state.read<SpreadScoreState>().normalize(nodes, scores);
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    using namespace action;
    return {{{{resource::kPod, kAdd | kDelete | kUpdatePodLabel |
                                   (behaviour.queueing_hints ? kUpdatePodToleration : 0)},
              std::bind_front(&PodTopologySpread::after_pod_change, this),
              Reason("PodTopologySpread.WhenCountChanges")},
             on_node(behaviour, kAdd | kDelete | kUpdateNodeLabel | kUpdateNodeTaint,
                     std::bind_front(&PodTopologySpread::after_node_change, this),
                     Reason("PodTopologySpread.WhenTopologyChanges"))}};
  }

  Hint after_pod_change(const Handle& handle, const Pod& waiting, const Change& change) const {
    const Pod* before = change.old_as<Pod>();
    const Pod* after = change.new_as<Pod>();
    for (const Pod* pod : {before, after}) {
      if (!pod || pod->uid == waiting.uid) continue;
      if (!counts_as_placed(*pod, handle.behaviour())) return Hint::skip("Hint.PodHasNoNode");
      if (pod->ns != waiting.ns) return Hint::skip("PodTopologySpread.OtherNamespace");
    }
    const bool tolerates_more = before && after && after->uid == waiting.uid &&
                                before->spec->tolerations != after->spec->tolerations;
    for (const SpreadConstraint& rule : hard_constraints(handle, waiting)) {
      if (tolerates_more && rule.honors_taints) {
        return Hint::queue("PodTopologySpread.TolerationsChanged");
      }
      const auto counts = [&](const Pod* pod) { return pod && rule.selector.matches(pod->labels); };
      if (counts(before) != counts(after)) return Hint::queue("PodTopologySpread.CountChanged");
    }
    return Hint::skip("PodTopologySpread.NoCountChanged");
  }

  Hint after_node_change(const Handle& handle, const Pod& waiting, const Change& change) const {
    const auto rules = hard_constraints(handle, waiting);
    const Node* before = change.old_as<Node>();
    const Node* after = change.new_as<Node>();
    const bool counted = before && has_all_keys(*before, rules);
    if (counted != (after && has_all_keys(*after, rules))) {
      return counted ? Hint::queue("PodTopologySpread.NodeLeft")
                     : Hint::queue("PodTopologySpread.NodeJoined");
    }
    if (!counted) return Hint::skip("PodTopologySpread.NodeOutside");
    for (const SpreadConstraint& rule : rules) {
      if (before->labels.find(rule.topology_key) != after->labels.find(rule.topology_key)) {
        return Hint::queue("PodTopologySpread.NodeMoved");
      }
    }
    return before->taints != after->taints ? Hint::queue("PodTopologySpread.TaintsChanged")
                                           : Hint::skip("PodTopologySpread.NodeAsBefore");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status& status) const override {
    constexpr const char* kField = "spec.topologySpreadConstraints";
    const SpreadCount& count = cycle.state.read<SpreadFilterState>().counts[status.constraint];
    const Symbol key = count.constraint.topology_key;
    const Domain domain = count.domain_of(node);
    if (domain == kNoDomain) {
      return {Reason("PodTopologySpread.NoTopologyKey").with("key", key), kField};
    }
    return {(count.lacks_domains() ? Reason("PodTopologySpread.TooFewDomains")
                                   : Reason("PodTopologySpread.OverMaxSkew"))
                .with("topologyKey", key)
                .with("domain", count.labels->values[domain])
                .with("count", count.with_pod(domain))
                .with("fewest", count.global_minimum(domain))
                .with("skew", count.skew(domain))
                .with("maxSkew", count.constraint.max_skew),
            kField};
  }

 private:
  std::vector<SpreadConstraint> hard_constraints(const Handle& handle, const Pod& pod) const {
    return effective_constraints(pod, true, defaults_, handle.objects);
  }

  static void update_counts(Cycle& cycle, const Pod& other, const NodeInfo& node, int sign) {
    if (other.ns != cycle.pod.ns) return;
    for (SpreadCount& count : cycle.state.change<SpreadFilterState>().counts) {
      count.update(other, node, sign);
    }
  }

  DefaultConstraints defaults_;
};

}  // namespace

std::unique_ptr<Plugin> make_pod_topology_spread(DefaultConstraints defaults) {
  return std::make_unique<PodTopologySpread>(std::move(defaults));
}

}  // namespace schedscope
