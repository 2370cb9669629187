#include "plugins/node_name.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeName : public Plugin {
 public:
  NodeName() : Plugin("NodeName", {Point::Filter}) {}

  // The rule: a pod that names a node fits no other. Such a pod normally never reaches the
  // scheduler, since the name is its binding.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    if (!cycle.pod.is_assigned() || cycle.pod.node_name == node.name) return Status::success();
    return Status::unresolvable(kNodeNameReason);
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    return {{on_node(behaviour, action::kAdd)}};
  }

  Detail explain(const Cycle& cycle, const NodeInfo&, const Status&) const override {
    return {Reason("NodeName.OtherNode").with("node", cycle.pod.node_name), "spec.nodeName"};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_name() { return std::make_unique<NodeName>(); }

}  // namespace schedscope
