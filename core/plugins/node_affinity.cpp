#include "plugins/node_affinity.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"
#include "plugins/score_math.h"

namespace schedscope {
namespace {

class NodeAffinity : public Plugin {
 public:
  explicit NodeAffinity(NodeAffinityRules added)
      : Plugin("NodeAffinity", {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        added_(std::move(added)) {}

  // The rule: the node's labels must satisfy the pod's nodeSelector, and one of the terms of its
  // required affinity.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    if (!satisfies(cycle.state.read<NodeAffinityFilterState>().enforced, node)) {
      return Status::unresolvable("node(s) didn't match scheduler-enforced node affinity");
    }
    if (!cycle.pod.spec->accepts(*node.node)) return Status::unresolvable(kNodeAffinityReason);
    return Status::success();
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    const PodSpec& spec = *cycle.pod.spec;
    if (!spec.restricts_nodes() && !added_.required) return {Status::skip()};
    cycle.state.write(NodeAffinityFilterState{added_.required ? &*added_.required : nullptr});
    auto names = named_nodes(spec.node_affinity.required);
    if (!names || !names->empty()) return {.node_names = std::move(names)};
    return {Status::unresolvable("pod affinity terms conflict"),
            {Reason("NodeAffinity.NamesConflict"), kRequiredField}};
  }

  // Each preferred term that the node matches adds its weight.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    Score sum = 0;
    for (const PreferredNodeTerm* each : cycle.state.read<NodeAffinityScoreState>().preferred) {
      if (each->term.matches(node.name, node.node->labels)) sum += each->weight;
    }
    return {sum};
  }

  Status pre_score(Cycle& cycle, NodeSpan) const override {
    NodeAffinityScoreState state;
    for (const auto* list : {&cycle.pod.spec->node_affinity.preferred, &added_.preferred}) {
      for (const PreferredNodeTerm& each : *list) {
        if (each.term.unparsable) {
          return Status::error("a preferred node affinity term cannot be parsed");
        }
        state.preferred.push_back(&each);
      }
    }
    if (state.preferred.empty()) return Status::skip();
    cycle.state.write(std::move(state));
    return Status::success();
  }

  void normalize_score(const Cycle&, NodeSpan, std::span<Score> scores) const override {
    scale_to_highest(scores);
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    return {{on_node(behaviour, action::kAdd | action::kUpdateNodeLabel,
                     std::bind_front(&NodeAffinity::after_node_change, this),
                     Reason("NodeAffinity.WhenNodeMatches"))}};
  }

  Hint after_node_change(const Handle&, const Pod& waiting, const Change& change) const {
    const Node& node = *change.new_as<Node>();
    if (added_.required && !added_.required->matches(node.id, node.labels)) {
      return Hint::skip("NodeAffinity.ProfileStillUnmatched");
    }
    if (!waiting.spec->accepts(node)) return Hint::skip("NodeAffinity.StillUnmatched");
    if (!change.before) return Hint::queue("NodeAffinity.NewNodeMatches");
    return waiting.spec->accepts(*change.old_as<Node>()) ? Hint::skip("NodeAffinity.MatchedAlready")
                                                         : Hint::queue("NodeAffinity.NowMatches");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    const NodeSelector* enforced = cycle.state.read<NodeAffinityFilterState>().enforced;
    if (!satisfies(enforced, node)) {
      return {Reason("NodeAffinity.ProfileWants").with("miss", misses(*enforced, *node.node))};
    }
    const PodSpec& spec = *cycle.pod.spec;
    const NodeSelector selector{{{equality_requirements(spec.node_selector)}}};
    if (!spec.node_selector.empty() && !satisfies(&selector, node)) {
      return {misses(selector, *node.node), "spec.nodeSelector"};
    }
    return {misses(*spec.node_affinity.required, *node.node), kRequiredField};
  }

 private:
  static constexpr const char* kRequiredField =
      "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";

  static bool satisfies(const NodeSelector* selector, const NodeInfo& node) {
    return !selector || selector->matches(node.name, node.node->labels);
  }

  // If every term names its node, as a DaemonSet's does, no other node needs looking at.
  static std::optional<std::vector<Symbol>> named_nodes(
      const std::optional<NodeSelector>& selector) {
    if (!selector || selector->terms.empty()) return std::nullopt;
    std::vector<Symbol> names;
    for (const NodeSelectorTerm& term : selector->terms) {
      std::optional<std::vector<Symbol>> common;
      for (const Requirement& requirement : term.names) {
        if (requirement.op != Operator::In) continue;
        if (!common) common = requirement.values;
        std::erase_if(*common, [&](Symbol name) { return !requirement.accepts(name); });
      }
      if (!common) return std::nullopt;
      names.insert(names.end(), common->begin(), common->end());
    }
    return names;
  }

  static Reason misses(const NodeSelector& selector, const Node& node) {
    std::vector<Reason> all;
    all.reserve(selector.terms.size());
    for (const NodeSelectorTerm& term : selector.terms) all.push_back(first_miss(term, node));
    return join_reasons(all, "List.OrClause");
  }

  static Reason first_miss(const NodeSelectorTerm& term, const Node& node) {
    if (!term.can_match()) return Reason("NodeAffinity.TermMatchesNothing");
    for (const Requirement& requirement : term.labels) {
      if (requirement.matches(node.labels)) continue;
      const auto value = node.labels.find(requirement.key);
      if (!value) return Reason("NodeAffinity.NoSuchLabel").with("wanted", requirement.text());
      return Reason("NodeAffinity.OtherValue")
          .with("wanted", requirement.text())
          .with("found", cat(requirement.key, '=', *value));
    }
    return Reason("NodeAffinity.OtherName");
  }

  NodeAffinityRules added_;
};

}  // namespace

std::unique_ptr<Plugin> make_node_affinity(NodeAffinityRules added) {
  return std::make_unique<NodeAffinity>(std::move(added));
}

}  // namespace schedscope
