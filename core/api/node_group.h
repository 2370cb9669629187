#pragma once

#include "api/instance_shapes.h"
#include "api/node.h"
#include "api/reported_status.h"

namespace schedscope {

// Its value names the group that a node belongs to.
inline const Symbol kNodeGroupLabel{"schedscope.dev/node-group"};

// Like machines that a cloud starts and stops: a node pool, or an auto scaling group. Kubernetes
// has no such kind.
struct NodeGroup : RareObject {
  static inline const Symbol kKind{"NodeGroup"};

  Symbol id;              // Its name.
  std::int32_t size = 0;  // As asked for. The autoscaler does not change it.
  std::int32_t min = 0;
  std::int32_t max = 0;
  std::vector<Symbol> zones;  // Never empty: a group without zones has the one zone "".
  Millis boot_time = kMinute;
  std::int32_t priority = 0;  // For the priority expander.
  const InstanceShape* shape = nullptr;

  // What each of its nodes is, but for a name, a hostname and a zone; and the same as JSON.
  Node node;
  std::string node_manifest;
  ResourceList capacity;

  std::optional<ReportedStatus> reported;
};

// Empty if it is in none.
inline Symbol node_group_of(const Node& node) {
  return node.labels.find(kNodeGroupLabel).value_or(Symbol());
}

}  // namespace schedscope
