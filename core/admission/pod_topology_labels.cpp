// PodTopologyLabels: a pod takes its node's zone and region, so that it can read them as its own
// labels. Later changes of the node are not copied.

#include "admission/plugins.h"

namespace schedscope {

void copy_topology_labels(Pod& pod, const ObjectStore& objects, const Behaviour& behaviour) {
  if (!behaviour.pods_take_topology_labels || !pod.is_assigned()) return;
  const NodeRef node = objects.find<Node>(pod.node_name.view());
  if (!node) return;
  for (const Symbol key : {kRegionLabel, kZoneLabel}) {
    if (const auto value = node->labels.find(key)) pod.labels.set(key, *value);
  }
}

}  // namespace schedscope
