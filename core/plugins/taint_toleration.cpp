#include "plugins/taint_toleration.h"

#include "framework/cycle.h"
#include "plugins/score_math.h"

namespace schedscope {
namespace {

class TaintToleration : public Plugin {
 public:
  TaintToleration() : Plugin("TaintToleration", {Point::Filter, Point::PreScore, Point::Score}) {}

  // The rule: the pod must tolerate each NoSchedule and NoExecute taint of the node.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const Taint* taint = first_barring_taint(node.node->taints, cycle.pod.spec->tolerations);
    if (!taint) return Status::success();
    return Status::unresolvable(
        cycle.handle.behaviour().taint_message_names_taint
            ? cat("node(s) had untolerated taint {", taint->key, ": ", taint->value, '}')
            : "node(s) had untolerated taint(s)");
  }

  // A PreferNoSchedule taint bars nobody. Each one that is not tolerated counts against the node.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    return {std::ranges::count_if(node.node->taints, [&](const Taint& taint) {
      return taint.effect == TaintEffect::PreferNoSchedule &&
             !tolerates(cycle.pod.spec->tolerations, taint);
    })};
  }

  void normalize_score(const Cycle&, NodeSpan, std::span<Score> scores) const override {
    scale_to_highest(scores);
    for (Score& score : scores) score = kMaxNodeScore - score;
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    std::vector events{on_node(behaviour, action::kAdd | action::kUpdateNodeTaint,
                               after_node_change, Reason("TaintToleration.WhenNodeTolerated"))};
    if (behaviour.queueing_hints) {
      events.push_back({{resource::kPod, action::kUpdatePodToleration},
                        after_toleration_change,
                        Reason("TaintToleration.WhenTolerationsChange")});
    }
    return events;
  }

  static Hint after_node_change(const Handle&, const Pod& waiting, const Change& change) {
    const auto bars = [&](const Node& node) {
      return first_barring_taint(node.taints, waiting.spec->tolerations) != nullptr;
    };
    if (bars(*change.new_as<Node>())) return Hint::skip("TaintToleration.StillBarred");
    if (!change.before) return Hint::queue("TaintToleration.NewNodeTolerated");
    return bars(*change.old_as<Node>()) ? Hint::queue("TaintToleration.NoLongerBarred")
                                        : Hint::skip("TaintToleration.WasNotBarred");
  }

  static Hint after_toleration_change(const Handle&, const Pod& waiting, const Change& change) {
    return change.after->uid == waiting.uid ? Hint::queue("TaintToleration.NewToleration")
                                            : Hint::skip("Hint.OtherPodsTolerations");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    const Taint* taint = first_barring_taint(node.node->taints, cycle.pod.spec->tolerations);
    if (const Toleration* range = range_for(*taint, cycle.pod.spec->tolerations)) {
      return {Reason("TaintToleration.OutOfRange")
                  .with("toleration", range->text())
                  .with("taint", taint->text()),
              "spec.tolerations"};
    }
    return {Reason("TaintToleration.NotTolerated").with("taint", taint->text()),
            "spec.tolerations"};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_taint_toleration() { return std::make_unique<TaintToleration>(); }

}  // namespace schedscope
