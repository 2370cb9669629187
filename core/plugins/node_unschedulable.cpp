#include "plugins/node_unschedulable.h"

#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeUnschedulable : public Plugin {
 public:
  NodeUnschedulable() : Plugin("NodeUnschedulable", {Point::Filter}) {}

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    if (cycle.handle.cache().cordoned_nodes() == 0 || tolerates_cordon(cycle.pod)) return false;
    return filter_each(nodes, verdicts, [](const NodeInfo& node) {
      return node.unschedulable ? Verdict::unresolvable() : Verdict();
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict) const override {
    return {"node(s) were unschedulable"};
  }

  Detail explain(const Cycle&, const NodeInfo&, Verdict) const override { return {"cordoned"}; }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    std::vector<Subscription> list{on_node(behaviour, action::kAdd | action::kUpdateNodeTaint,
                                           after_node_change,
                                           "a node is uncordoned, or arrives without a cordon")};
    if (behaviour.queueing_hints) {
      list.push_back({{resource::kPod, action::kUpdatePodToleration},
                      after_toleration_change,
                      "the pod itself comes to tolerate cordons"});
    }
    return list;
  }

 private:
  static bool tolerates_cordon(const Pod& pod) {
    return tolerates(pod.spec->tolerations, {kUnschedulableTaint, {}, TaintEffect::NoSchedule});
  }

  static Hint after_node_change(const Handle&, const Pod&, const Change& change) {
    const Node* before = change.old_as<Node>();
    if (change.new_as<Node>()->unschedulable) return Hint::skip("the node is cordoned");
    if (!before) return Hint::queue("the new node is not cordoned");
    return before->unschedulable ? Hint::queue("the node is no longer cordoned")
                                 : Hint::skip("the node was not cordoned before either");
  }

  static Hint after_toleration_change(const Handle&, const Pod& waiting, const Change& change) {
    const Pod& changed = *change.new_as<Pod>();
    if (changed.uid != waiting.uid) return Hint::skip("the tolerations are another pod's");
    return tolerates_cordon(changed) ? Hint::queue("the pod now tolerates cordons")
                                     : Hint::skip("the new toleration does not cover cordons");
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_unschedulable() { return std::make_unique<NodeUnschedulable>(); }

}  // namespace schedscope
