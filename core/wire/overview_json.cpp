#include "wire/overview_json.h"

#include <cmath>

#include "wire/view_json.h"

namespace schedscope {
namespace {

using Zones = std::map<Symbol, std::vector<const NodeInfo*>>;

Zones nodes_by_zone(const World& world) {
  Zones zones;
  world.objects().each<Node>([&](const Node& node) {
    zones[node.zone()].push_back(world.scheduler().state().cache.find_node(node.id));
  });
  return zones;
}

std::vector<Symbol> resources_worth_a_map(const std::vector<const NodeInfo*>& nodes) {
  constexpr std::size_t kMostResources = 8;
  std::vector<Symbol> names{kCpu, kMemory, kPods};
  for (const NodeInfo* node : nodes) {
    for (const auto& [name, amount] : node->allocatable.scalars) {
      if (amount > 0 && names.size() < kMostResources && std::ranges::count(names, name) == 0)
        names.push_back(name);
    }
  }
  return names;
}

// 0 only for none, and 100 only for all or more; -1 where the node has none to give.
int percent_requested(const NodeInfo& node, Symbol resource) {
  const std::int64_t whole = node.allocatable.get(resource);
  const std::int64_t part = node.requested.get(resource);
  if (whole <= 0) return -1;
  if (part <= 0) return 0;
  if (part >= whole) return 100;
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  return std::clamp(static_cast<int>(std::lround(percent)), 1, 99);
}

void write_node_columns(JsonWriter& out, const Zones& zones) {
  std::vector<const NodeInfo*> nodes;
  out.key("zones").objects(zones, [&](const auto& zone) {
    out.field("name", zone.first);
    out.field("nodes", zone.second.size());
    nodes.insert(nodes.end(), zone.second.begin(), zone.second.end());
  });
  out.key("names").array(nodes, [&](const NodeInfo* node) { out.value(node->name); });
  out.key("podCounts").array(nodes, [&](const NodeInfo* node) {
    out.value(std::ranges::count_if(node->pods,
                                    [](const PodRef& pod) { return !pod->is_terminating(); }));
  });
  out.key("barred").array(nodes, [&](const NodeInfo* node) {
    out.value(node->node->unschedulable || first_barring_taint(node->node->taints, {}) ? 1 : 0);
  });
  out.key("load").object([&] {
    for (const Symbol resource : resources_worth_a_map(nodes)) {
      out.key(resource).array(
          nodes, [&](const NodeInfo* node) { out.value(percent_requested(*node, resource)); });
    }
  });
}

// The pods of one queue, by their controller and by who rejected them.
class QueueGroups {
 public:
  void add(const QueuedPodInfo& info) {
    const Pod& pod = *info.pod;
    const Key key{pod.ns.address(), pod.controller ? pod.controller->name : std::string_view(),
                  info.rejectors.all()};
    const auto [position, is_new] = positions_.try_emplace(key, groups_.size());
    if (is_new) groups_.push_back({&info});
    ++groups_[position->second].pods;
    ++pods_;
  }

  void write(JsonWriter& out, const World& world) const {
    constexpr std::size_t kMostGroups = 24;
    std::vector<Group> largest = groups_;
    std::ranges::stable_sort(largest, std::greater<>(), &Group::pods);
    largest.resize(std::min(largest.size(), kMostGroups));
    out.object([&] {
      out.field("pods", pods_);
      out.key("groups").objects(largest, [&](const Group& group) {
        const QueuedPodInfo& first = *group.first;
        out.field("pods", group.pods);
        out.field("first", first.pod->key);
        out.field_if("workload", top_owner(*first.pod, world.objects()));
        out.list_if("rejectedBy", first.profile->names(first.rejectors.all()));
      });
    });
  }

 private:
  using Key = std::tuple<std::uintptr_t, std::string_view, PluginSet>;
  struct Group {
    const QueuedPodInfo* first = nullptr;
    std::size_t pods = 0;
  };

  std::map<Key, std::size_t> positions_;
  std::vector<Group> groups_;
  std::size_t pods_ = 0;
};

void write_grouped_queues(JsonWriter& out, const World& world) {
  std::array<QueueGroups, 4> by_queue;
  for (const QueuedPodInfo* info : world.scheduler().queue().queues().all()) {
    by_queue.at(static_cast<std::size_t>(info->queue)).add(*info);
  }
  out.key("queues").object([&] {
    for (std::size_t queue = 0; queue < by_queue.size(); ++queue) {
      by_queue.at(queue).write(out.key(name_of(static_cast<QueueName>(queue))), world);
    }
  });
}

}  // namespace

void write_overview(JsonWriter& out, const History::Position& position) {
  const World& world = position.world();
  out.object([&] {
    out.field("move", position.ticks());
    out.field("time", world.now());
    out.field("step", world.step());
    out.field_if("note", world.scenario().steps[world.step()].note);
    out.field("pods", world.objects().all(Pod::kKind).size());
    write_node_columns(out, nodes_by_zone(world));
    write_grouped_queues(out, world);
  });
}

}  // namespace schedscope
