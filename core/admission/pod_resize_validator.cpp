// PodResizeValidator: refuses at once a resize that the pod's node could never carry out.

#include "admission/plugins.h"

namespace schedscope {

void validate_pod_resize(const FinalRequest& request) {
  const Pod* old = as<Pod>(request.old);
  if (!old || !old->is_assigned() || !request.behaviour.server_checks_resize_against_node) return;
  const PodSpec& spec = *as<Pod>(&request.object)->spec;
  if (spec.has_same_sizes_as(*old->spec)) return;

  const auto refuse = [](const Reason& why) { throw InputError(why, {"spec"}); };
  const NodeRef node = request.objects.find<Node>(old->node_name.view());
  if (!node) refuse(Reason("PodResize.NoSuchNode").with("node", old->node_name));
  if (const auto os = node->labels.find(Symbol("kubernetes.io/os")); os && *os != "linux")
    refuse(Reason("PodResize.NodeIsNotLinux").with("node", node->id).with("os", *os));
  const Resources allocatable = Resources::from(node->allocatable);
  std::vector<std::string> shortages;
  for (const Symbol name : {kCpu, kMemory}) {
    const std::int64_t requested = spec.request.total.get(name);
    if (requested <= allocatable.get(name)) continue;
    shortages.push_back(
        cat(name, ", requested: ", requested, ", allocatable: ", allocatable.get(name)));
  }
  if (shortages.empty()) return;
  refuse(Reason("PodResize.LargerThanNode")
             .with("node", node->id)
             .with("shortages", join(shortages, "; ")));
}

}  // namespace schedscope
