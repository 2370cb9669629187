#include "cluster/node_order.h"

namespace schedscope {

void NodeOrder::add(const Node& node, NodeId id) {
  auto zone = zone_of(node);
  if (zone == zones_.end()) zone = zones_.insert(zone, {node.region(), node.zone(), {}});
  zone->nodes.push_back(id);
}

void NodeOrder::remove(const Node& node, NodeId id) {
  const auto zone = zone_of(node);
  std::erase(zone->nodes, id);
  if (zone->nodes.empty()) zones_.erase(zone);
}

void NodeOrder::update(const Node& before, const Node& after, NodeId id) {
  if (before.region() == after.region() && before.zone() == after.zone()) return;
  remove(before, id);
  add(after, id);
}

std::vector<NodeId> NodeOrder::interleave() const {
  std::vector<const Zone*> unfinished;
  unfinished.reserve(zones_.size());
  for (const Zone& zone : zones_) unfinished.push_back(&zone);
  std::vector<NodeId> order;
  for (std::size_t round = 0; !unfinished.empty(); ++round) {
    for (const Zone* zone : unfinished) order.push_back(zone->nodes[round]);
    std::erase_if(unfinished, [&](const Zone* zone) { return zone->nodes.size() == round + 1; });
  }
  return order;
}

std::vector<NodeOrder::Zone>::iterator NodeOrder::zone_of(const Node& node) {
  const Symbol region = node.region();
  const Symbol name = node.zone();
  return std::ranges::find_if(
      zones_, [&](const Zone& zone) { return zone.region == region && zone.name == name; });
}

}  // namespace schedscope
