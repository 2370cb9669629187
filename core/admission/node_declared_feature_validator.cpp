// NodeDeclaredFeatureValidator: the newer kinds of resize need a node that declares them.

#include "admission/plugins.h"

namespace schedscope {
namespace {

std::vector<Symbol> features_for_update(const PodSpec& before, const PodSpec& after) {
  std::vector<Symbol> features;
  if (before.pod_level_requests != after.pod_level_requests ||
      before.pod_level_limits != after.pod_level_limits)
    features.push_back(kPodLevelResizeFeature);
  const auto needs_nothing = [](const Container& old, const Container& now) {
    return old.role != Container::Role::Init || old.has_same_size_as(now);
  };
  if (!std::ranges::equal(before.containers, after.containers, needs_nothing))
    features.push_back(kInitContainerResizeFeature);
  return features;
}

}  // namespace

void validate_declared_features(const FinalRequest& request) {
  const Pod* old = as<Pod>(request.old);
  if (!old || !old->is_assigned() || !request.behaviour.node_declared_features) return;
  auto missing = features_for_update(*old->spec, *as<Pod>(&request.object)->spec);
  if (const NodeRef node = request.objects.find<Node>(old->node_name.view()))
    missing = node->undeclared(missing);
  if (missing.empty()) return;
  throw InputError(
      Reason("DeclaredFeatures.NotOnNode").with("features", missing).with("node", old->node_name),
      {"spec"});
}

}  // namespace schedscope
