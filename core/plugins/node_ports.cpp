#include "plugins/node_ports.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodePorts : public Plugin {
 public:
  NodePorts() : Plugin("NodePorts", {Point::PreFilter, Point::Filter}) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    return {cycle.pod.spec->host_ports.empty() ? Status::skip() : Status()};
  }

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      return first_clash(cycle.pod.spec->host_ports, node.used_ports) ? Verdict::unschedulable()
                                                                      : Verdict();
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict) const override {
    return {kNodePortsReason};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict) const override {
    const HostPort* port = first_clash(cycle.pod.spec->host_ports, node.used_ports);
    Detail detail;
    detail.say("port ")
        .operand("port", port->text())
        .say(" is taken")
        .at("spec.containers[*].ports");
    const auto holder = std::ranges::find_if(node.pods, [&](const PodRef& pod) {
      return first_clash({port, 1}, pod->spec->host_ports);
    });
    if (holder != node.pods.end()) detail.say(" by ").operand("pod", (*holder)->key);
    return detail;
  }

  std::string missing_state_error(Point) const override {
    return "reading \"PreFilterNodePorts\" from cycleState: not found";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return {{{{resource::kPod, action::kDelete},
              after_pod_deleted,
              "a pod that held one of the wanted ports leaves its node"},
             on_node(behaviour, action::kAdd)}};
  }

 private:
  static Hint after_pod_deleted(const Handle& handle, const Pod& waiting, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (!held_a_place(gone, handle.behaviour()))
      return Hint::skip("the deleted pod was on no node");
    return first_clash(waiting.spec->host_ports, gone.spec->host_ports)
               ? Hint::queue("the deleted pod held a port that this pod wants")
               : Hint::skip("the deleted pod held none of the wanted ports");
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_ports() { return std::make_unique<NodePorts>(); }

}  // namespace schedscope
