#include "plugins/node_declared_features.h"

#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeDeclaredFeatures : public Plugin {
 public:
  NodeDeclaredFeatures() : Plugin("NodeDeclaredFeatures", {Point::PreFilter, Point::Filter}) {}

  // The rule: the node must declare each feature that the pod needs.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const std::vector<Symbol> missing = node.node->undeclared(cycle.pod.spec->required_features);
    if (missing.empty()) return Status::success();
    if (cycle.handle.behaviour().feature_message_names_features) {
      return Status::unresolvable(cat(
          "node declared features check failed - unsatisfied requirements: ", join(missing, ", ")));
    }
    return Status::unresolvable("node(s) didn't match Pod's required features");
  }

  // A pod names no features. They follow from the fields that it uses: see manifest/pod_spec.cpp.
  PreFilterResult pre_filter(Cycle& cycle) const override {
    return {cycle.pod.spec->required_features.empty() ? Status::skip() : Status::success()};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    if (!behaviour.node_declared_features) return std::vector<ClusterEventWithHint>();
    return {{on_node(behaviour, action::kAdd | action::kUpdateNodeDeclaredFeature,
                     after_node_change, Reason("NodeDeclaredFeatures.WhenFeaturesChange")),
             {.event = {resource::kPod, action::kUpdate},
              .hint = after_pod_update,
              .when = Reason("NodeDeclaredFeatures.WhenNeedsChange"),
              .never_queues = true}}};
  }

  // It does not look at whether the new list would do.
  static Hint after_node_change(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("NodeDeclaredFeatures.NewNode");
    return change.old_as<Node>()->declared_features == change.new_as<Node>()->declared_features
               ? Hint::skip("NodeDeclaredFeatures.FeaturesUnchanged")
               : Hint::queue("NodeDeclaredFeatures.FeaturesChanged");
  }

  // Kubernetes compares the pod's needs before and after, but their fields are all immutable.
  static Hint after_pod_update(const Handle&, const Pod&, const Change&) {
    return Hint::skip("NodeDeclaredFeatures.NeedsUnchanged");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    const std::vector<Symbol> missing = node.node->undeclared(cycle.pod.spec->required_features);
    return {Reason("NodeDeclaredFeatures.NotDeclared").with("features", missing),
            missing.front() == kHostNetworkUsersFeature ? "spec.hostUsers" : "spec.containers"};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_declared_features() {
  return std::make_unique<NodeDeclaredFeatures>();
}

}  // namespace schedscope
