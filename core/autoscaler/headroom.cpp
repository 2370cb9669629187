#include "autoscaler/headroom.h"

namespace schedscope {
namespace {

void use_up(std::int64_t& room, std::int64_t amount) {
  if (room != INT64_MAX) room = std::max<std::int64_t>(0, room - amount);
}

}  // namespace

Headroom::Headroom(const Situation& situation)
    : nodes_(situation.settings.most_nodes),
      milli_cpu_(situation.settings.most_milli_cpu),
      memory_(situation.settings.most_memory) {
  for (const Roster& roster : situation.rosters) take(roster.group->capacity, roster.size);
  situation.objects.each<Node>([&](const Node& node) {
    if (!situation.objects.find<NodeGroup>(node_group_of(node).view())) take(node.allocatable);
  });
}

std::vector<Symbol> Headroom::exceeded_by(const NodeGroup& group) const {
  const Resources capacity = Resources::from(group.capacity);
  std::vector<Symbol> resources;
  if (capacity.milli_cpu > milli_cpu_) resources.push_back(kCpu);
  if (capacity.memory > memory_) resources.push_back(kMemory);
  return resources;
}

void Headroom::take(const ResourceList& capacity, std::int64_t nodes) {
  const Resources each = Resources::from(capacity);
  for (; nodes > 0; --nodes) {
    use_up(nodes_, 1);
    use_up(milli_cpu_, each.milli_cpu);
    use_up(memory_, each.memory);
  }
}

}  // namespace schedscope
