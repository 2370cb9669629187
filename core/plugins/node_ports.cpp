#include "plugins/node_ports.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodePorts : public Plugin {
 public:
  NodePorts() : Plugin("NodePorts", {Point::PreFilter, Point::Filter}) {}

  // The rule: only one pod on a node can listen on a host port.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    if (!first_clash(cycle.pod.spec->host_ports, node.used_ports)) return Status::success();
    return Status::unschedulable(kNodePortsReason);
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    return {cycle.pod.spec->host_ports.empty() ? Status::skip() : Status::success()};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    return {
        {{{resource::kPod, action::kDelete}, after_pod_deleted, Reason("NodePorts.WhenPortFreed")},
         on_node(behaviour, action::kAdd)}};
  }

  static Hint after_pod_deleted(const Handle& handle, const Pod& waiting, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (!held_a_place(gone, handle.behaviour())) return Hint::skip("Hint.DeletedPodHadNoNode");
    return first_clash(waiting.spec->host_ports, gone.spec->host_ports)
               ? Hint::queue("NodePorts.PortFreed")
               : Hint::skip("NodePorts.OtherPorts");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    constexpr const char* kField = "spec.containers[*].ports";
    const HostPort* port = first_clash(cycle.pod.spec->host_ports, node.used_ports);
    for (const PodRef& holder : node.pods) {
      if (!first_clash({port, 1}, holder->spec->host_ports)) continue;
      return {Reason("NodePorts.TakenBy").with("port", port->text()).with("pod", holder->key),
              kField};
    }
    return {Reason("NodePorts.Taken").with("port", port->text()), kField};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_ports() { return std::make_unique<NodePorts>(); }

}  // namespace schedscope
