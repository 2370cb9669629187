#pragma once

#include <vector>

#include "cluster/node_info.h"

namespace schedscope {

// The order in which cycles visit nodes: one from each zone in turn, so that a sample spans zones.
class NodeOrder {
 public:
  void add(const Node& node, NodeId id);
  void remove(const Node& node, NodeId id);
  // A node that changes zone goes to the end of its new one.
  void update(const Node& before, const Node& after, NodeId id);
  std::vector<NodeId> interleave() const;

 private:
  struct Zone {
    Symbol region;
    Symbol name;
    std::vector<NodeId> nodes;
  };
  std::vector<Zone>::iterator zone_of(const Node& node);

  std::vector<Zone> zones_;  // Zones and their nodes, in order of arrival.
};

}  // namespace schedscope
