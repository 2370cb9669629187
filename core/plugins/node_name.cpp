#include "plugins/node_name.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeName : public Plugin {
 public:
  NodeName() : Plugin("NodeName", {Point::Filter}) {}

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    if (!cycle.pod.is_assigned()) return false;
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      return node.name == cycle.pod.node_name ? Verdict() : Verdict::unresolvable();
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict) const override {
    return {kNodeNameReason};
  }

  Detail explain(const Cycle& cycle, const NodeInfo&, Verdict) const override {
    return Detail().say("the pod names ").operand("node", cycle.pod.node_name).at("spec.nodeName");
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return {{on_node(behaviour, action::kAdd)}};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_name() { return std::make_unique<NodeName>(); }

}  // namespace schedscope
