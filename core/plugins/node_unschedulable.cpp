#include "plugins/node_unschedulable.h"

#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeUnschedulable : public Plugin {
 public:
  NodeUnschedulable() : Plugin("NodeUnschedulable", {Point::Filter}) {}

  // The rule: a cordoned node takes only pods that tolerate a cordon, as a DaemonSet's do.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    if (!node.node->unschedulable || tolerates_cordon(cycle.pod)) return Status::success();
    return Status::unresolvable("node(s) were unschedulable");
  }

  // A change of spec.unschedulable is announced as a change of taints.
  Events events_to_register(const Behaviour& behaviour) const override {
    std::vector events{on_node(behaviour, action::kAdd | action::kUpdateNodeTaint,
                               after_node_change, Reason("NodeUnschedulable.WhenUncordoned"))};
    if (behaviour.queueing_hints) {
      events.push_back({{resource::kPod, action::kUpdatePodToleration},
                        after_toleration_change,
                        Reason("NodeUnschedulable.WhenTolerated")});
    }
    return events;
  }

  static Hint after_node_change(const Handle&, const Pod&, const Change& change) {
    const Node* before = change.old_as<Node>();
    if (change.new_as<Node>()->unschedulable) return Hint::skip("NodeUnschedulable.StillCordoned");
    if (!before) return Hint::queue("NodeUnschedulable.NewNodeNotCordoned");
    return before->unschedulable ? Hint::queue("NodeUnschedulable.Uncordoned")
                                 : Hint::skip("NodeUnschedulable.WasNotCordoned");
  }

  static Hint after_toleration_change(const Handle&, const Pod& waiting, const Change& change) {
    const Pod& changed = *change.new_as<Pod>();
    if (changed.uid != waiting.uid) return Hint::skip("Hint.OtherPodsTolerations");
    return tolerates_cordon(changed) ? Hint::queue("NodeUnschedulable.NowTolerated")
                                     : Hint::skip("NodeUnschedulable.StillNotTolerated");
  }

  Detail explain(const Cycle&, const NodeInfo&, const Status&) const override {
    return {Reason("NodeUnschedulable.Cordoned")};
  }

 private:
  static bool tolerates_cordon(const Pod& pod) {
    return tolerates(pod.spec->tolerations, {kUnschedulableTaint, {}, TaintEffect::NoSchedule});
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_unschedulable() { return std::make_unique<NodeUnschedulable>(); }

}  // namespace schedscope
