#include "admission/pod_topology_labels.h"

#include "api/node.h"

namespace schedscope {

void PodTopologyLabels::observe(const Change& change, const Behaviour& behaviour) {
  const Node* node = as<Node>(&change.subject());
  if (!node || !behaviour.pods_take_topology_labels) return;
  Values values;
  if (change.after) values = {node->labels.find(kRegionLabel), node->labels.find(kZoneLabel)};
  by_node_[node->id.address()] = values;
}

void PodTopologyLabels::copy_to(Pod& pod) const {
  const auto found = by_node_.find(pod.node_name.address());
  if (found == by_node_.end()) return;
  const auto& [region, zone] = found->second;
  if (region) pod.labels.set(kRegionLabel, *region);
  if (zone) pod.labels.set(kZoneLabel, *zone);
}

}  // namespace schedscope
