#include "plugins/taint_toleration.h"

#include "framework/cycle.h"
#include "framework/score_math.h"

namespace schedscope {
namespace {

class TaintToleration : public Plugin {
 public:
  TaintToleration() : Plugin("TaintToleration", {Point::Filter, Point::PreScore, Point::Score}) {}

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    const bool names_taint = cycle.handle.behaviour().taint_message_names_taint;
    // Tainted nodes come in pools, so the last verdict usually holds for the next.
    Symbol last_taints;
    Verdict last_verdict;
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      if (node.barring_taints.empty()) return Verdict();
      if (std::exchange(last_taints, node.barring_taints) == node.barring_taints) {
        return last_verdict;
      }
      const Taint* taint = first_barring_taint(node.node->taints, cycle.pod.spec->tolerations);
      last_verdict = taint ? Verdict::unresolvable(names_taint ? number_of(*taint) : 0) : Verdict();
      return last_verdict;
    });
  }

  std::vector<std::string> reasons(const Cycle& cycle, Verdict verdict) const override {
    if (!cycle.handle.behaviour().taint_message_names_taint)
      return {"node(s) had untolerated taint(s)"};
    const auto& [key, value] = taints_met_[verdict.cause()];
    return {cat("node(s) had untolerated taint {", key, ": ", value, '}')};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict) const override {
    const Taint* taint = first_barring_taint(node.node->taints, cycle.pod.spec->tolerations);
    return Detail()
        .say("does not tolerate ")
        .operand("taint", taint->text())
        .at("spec.tolerations");
  }

  bool is_indifferent(const Cycle& cycle) const override {
    return cycle.handle.cache().nodes_with_preference_taints() == 0;
  }

  Status score(Cycle& cycle, NodeSpan nodes, std::span<Score> scores) override {
    return score_each(nodes, scores, [&](const NodeInfo& node) -> Score {
      if (!node.has_preference_taint) return 0;
      return std::ranges::count_if(node.node->taints, [&](const Taint& taint) {
        return taint.effect == TaintEffect::PreferNoSchedule &&
               !tolerates(cycle.pod.spec->tolerations, taint);
      });
    });
  }

  void normalize(NodeSpan, std::span<Score> scores) const override {
    scale_to_highest(scores);
    for (Score& score : scores) score = kMaxScore - score;
  }

  std::string missing_state_error(Point) const override {
    return "failed to read \"PreScoreTaintToleration\" from cycleState: not found";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    std::vector<Subscription> list{
        on_node(behaviour, action::kAdd | action::kUpdateNodeTaint, after_node_change,
                "the pod tolerates all of the node's taints, and did not before")};
    if (behaviour.queueing_hints) {
      list.push_back({{resource::kPod, action::kUpdatePodToleration},
                      after_toleration_change,
                      "the pod's own tolerations change"});
    }
    return list;
  }

 private:
  using KeyAndValue = std::array<Symbol, 2>;

  std::uint64_t number_of(const Taint& taint) {
    const auto [known, is_new] = numbers_.try_emplace({taint.key, taint.value}, taints_met_.size());
    if (is_new) taints_met_.push_back(known->first);
    return known->second;
  }

  static Hint after_node_change(const Handle&, const Pod& waiting, const Change& change) {
    const auto bars = [&](const Node& node) {
      return first_barring_taint(node.taints, waiting.spec->tolerations) != nullptr;
    };
    if (bars(*change.new_as<Node>()))
      return Hint::skip("the node has a taint that the pod does not tolerate");
    if (!change.before) return Hint::queue("the new node has no taint that bars the pod");
    return bars(*change.old_as<Node>()) ? Hint::queue("no taint on the node bars the pod any more")
                                        : Hint::skip("no taint on this node barred the pod before");
  }

  static Hint after_toleration_change(const Handle&, const Pod& waiting, const Change& change) {
    return change.after->uid == waiting.uid ? Hint::queue("the pod has a new toleration")
                                            : Hint::skip("the tolerations are another pod's");
  }

  std::vector<KeyAndValue> taints_met_;
  std::unordered_map<KeyAndValue, std::uint64_t, SymbolsHash> numbers_;
};

}  // namespace

std::unique_ptr<Plugin> make_taint_toleration() { return std::make_unique<TaintToleration>(); }

}  // namespace schedscope
