#include "plugins/node_affinity.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"
#include "framework/score_math.h"
#include "plugins/node_matcher.h"

namespace schedscope {
namespace {

class NodeAffinity : public Plugin {
 public:
  explicit NodeAffinity(NodeAffinityRules added)
      : Plugin("NodeAffinity", {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        added_(std::move(added)) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    const PodSpec& spec = *cycle.pod.spec;
    if (!spec.restricts_nodes() && !added_.required) return {Status::skip()};
    const Cache& cache = cycle.handle.cache();
    selector_term_.labels = equality_requirements(spec.node_selector);
    selector_.emplace(selector_term_, cache);
    required_ = prepare(spec.node_affinity.required, cache);
    enforced_ = prepare(added_.required, cache);

    auto names = named_nodes(spec.node_affinity.required);
    if (!names || !names->empty()) return {.node_names = std::move(names)};
    return {Status::unresolvable("pod affinity terms conflict"),
            {},
            Detail().say("each term asks for two different node names at once").at(kRequiredField)};
  }

  bool filter(Cycle&, NodeSpan nodes, std::span<Verdict> verdicts) override {
    if (const NodeMatcher* only = sole_demand()) {
      only->each_node(nodes, [&](std::size_t i, int matches) {
        verdicts[i] = matches != 0 ? Verdict() : Verdict::unresolvable();
      });
      return true;
    }
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      if (!any_matches(enforced_, node)) return Verdict::unresolvable(kEnforced);
      return selector_->matches(node) && any_matches(required_, node) ? Verdict()
                                                                      : Verdict::unresolvable();
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    return {verdict.cause() == kEnforced ? "node(s) didn't match scheduler-enforced node affinity"
                                         : kNodeAffinityReason};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict verdict) const override {
    Detail detail;
    if (verdict.cause() == kEnforced) {
      describe_miss(added_.required->terms, *node.node, detail.say("the profile "));
    } else if (!selector_->matches(node)) {
      describe_miss({&selector_term_, 1}, *node.node, detail.at("spec.nodeSelector"));
    } else {
      describe_miss(cycle.pod.spec->node_affinity.required->terms, *node.node,
                    detail.at(kRequiredField));
    }
    return detail;
  }

  Status pre_score(Cycle& cycle, NodeSpan) override {
    const auto& own = cycle.pod.spec->node_affinity.preferred;
    if (own.empty() && added_.preferred.empty()) return Status::skip();
    preferred_.clear();
    for (const auto* list : {&own, &std::as_const(added_.preferred)}) {
      for (const auto& [weight, term] : *list) {
        if (term.unparsable)
          return Status::error("a preferred node affinity term cannot be parsed");
        if (term.can_match())
          preferred_.emplace_back(weight, NodeMatcher(term, cycle.handle.cache()));
      }
    }
    return {};
  }

  Status score(Cycle&, NodeSpan nodes, std::span<Score> scores) override {
    std::ranges::fill(scores, 0);
    for (const auto& [weight, matcher] : preferred_) {
      matcher.each_node(nodes, [scores, weight](std::size_t i, int matches) {
        scores[i] += Score{weight} * matches;
      });
    }
    return {};
  }

  void normalize(NodeSpan, std::span<Score> scores) const override { scale_to_highest(scores); }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return {{on_node(behaviour, action::kAdd | action::kUpdateNodeLabel,
                     std::bind_front(&NodeAffinity::after_node_change, this),
                     "the node matches the pod's selector and affinity, and did not before")}};
  }

 private:
  using Alternatives = std::optional<std::vector<NodeMatcher>>;  // Absent: no demand.
  static constexpr std::uint64_t kEnforced = 1;
  static constexpr const char* kRequiredField =
      "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";

  static Alternatives prepare(const std::optional<NodeSelector>& selector, const Cache& cache) {
    if (!selector) return std::nullopt;
    std::vector<NodeMatcher> matchers;
    for (const NodeSelectorTerm& term : selector->terms) {
      if (term.can_match()) matchers.emplace_back(term, cache);
    }
    return matchers;
  }

  const NodeMatcher* sole_demand() const {
    if (enforced_) return nullptr;
    if (!required_) return &*selector_;
    return required_->size() == 1 && selector_term_.labels.empty() ? required_->data() : nullptr;
  }

  static bool any_matches(const Alternatives& terms, const NodeInfo& node) {
    return !terms ||
           std::ranges::any_of(*terms, [&](const auto& term) { return term.matches(node); });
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

  // The first unmet requirement of each term.
  static void describe_miss(std::span<const NodeSelectorTerm> terms, const Node& node,
                            Detail& detail) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const NodeSelectorTerm& term = terms[i];
      const std::string suffix = terms.size() == 1 ? "" : cat('.', i);
      const auto unmet = std::ranges::find_if(
          term.labels, [&](const Requirement& each) { return !each.matches(node.labels); });
      detail.say(i == 0 ? "" : "; or ");
      if (!term.can_match()) {
        detail.say("has a term that can match nothing");
      } else if (unmet == term.labels.end()) {
        detail.say("wants a node of another name");
      } else if (const auto value = node.labels.find(unmet->key)) {
        detail.say("wants ").operand("wanted" + suffix, unmet->text());
        detail.say(", found ").operand("found" + suffix, cat(unmet->key, '=', *value));
      } else {
        detail.say("wants ").operand("wanted" + suffix, unmet->text()).say(", found no such label");
      }
    }
  }

  Hint after_node_change(const Handle&, const Pod& waiting, const Change& change) const {
    const Node& node = *change.new_as<Node>();
    if (added_.required && !added_.required->matches(node.id, node.labels)) {
      return Hint::skip("the node does not match the profile's added affinity");
    }
    if (!waiting.spec->accepts(node)) return Hint::skip("the node does not match the pod's rules");
    if (!change.before) return Hint::queue("the new node matches the pod's rules");
    return waiting.spec->accepts(*change.old_as<Node>())
               ? Hint::skip("the node matched the pod's rules already")
               : Hint::queue("the node now matches the pod's rules");
  }

  NodeAffinityRules added_;

  NodeSelectorTerm selector_term_;
  std::optional<NodeMatcher> selector_;
  Alternatives required_;
  Alternatives enforced_;
  std::vector<std::pair<Score, NodeMatcher>> preferred_;
};

}  // namespace

std::unique_ptr<Plugin> make_node_affinity(NodeAffinityRules added) {
  return std::make_unique<NodeAffinity>(std::move(added));
}

}  // namespace schedscope
