#include "diagnose/sizing/size_trial.h"

#include <nlohmann/json.hpp>

#include "base/sort.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/questions/stand_in_owner.h"

namespace schedscope {
namespace {

World world_of_nodes(const LoadedCluster& cluster, const NodeShape& shape,
                     const SizingInput& demand, std::size_t count) {
  std::string objects = demand.setting;
  for (std::size_t number = 0; number < count; ++number)
    objects += cat(objects.empty() ? "" : ",", shape.node_manifest(number, demand.disk_zone_keys));
  return play_with_settings(cluster, cat(R"("cluster":[)", objects, ']'));
}

double fullness_of(const NodeInfo& node) {
  double most = 0;
  for (const Symbol resource : {kCpu, kMemory, kPods}) {
    most = std::max(
        most, static_cast<double>(node.requested.get(resource)) /
                  static_cast<double>(std::max<std::int64_t>(node.allocatable.get(resource), 1)));
  }
  return most;
}

}  // namespace

std::vector<const NodeInfo*> emptiest_first(const World& world) {
  // The cache's own list is as old as its last cycle.
  std::vector<const NodeInfo*> nodes;
  world.objects().each<Node>([&](const Node& node) {
    if (const NodeInfo* info = world.scheduler().state().cache.find_node(node.id))
      nodes.push_back(info);
  });
  sort_stably(nodes, {}, [](const NodeInfo* node) { return fullness_of(*node); });
  return nodes;
}

SizeTrial::SizeTrial(const LoadedCluster& cluster, const NodeShape& shape,
                     const SizingInput& demand, std::size_t count)
    : shape_(&shape),
      demand_(&demand),
      count_(count),
      world_(world_of_nodes(cluster, shape, demand, count)) {
  if (!demand.workloads.empty()) play(cat(R"([{"apply":[)", demand.workloads, "]}]"));
}

Standings SizeTrial::standings() const {
  Standings all;
  const ObjectStore& objects = world_.objects();
  objects.each<Pod>([&](const Pod& pod) {
    if (pod.is_terminating() || pod.phase == PodPhase::Failed) return;
    const auto owner = owner_of(pod, objects);
    WorkloadStanding& standing = all[owner ? cat(pod.ns, '/', owner->kind, '/', owner->name)
                                           : cat(pod.ns, "/Pod/", pod.name())];
    standing.is_daemon = is_daemon(pod);
    if (pod.is_assigned() && objects.find<Node>(pod.node_name.view())) {
      ++standing.placed;
    } else if (standing.waiting++ == 0) {
      standing.message = without_preemption(why_waiting(world_, pod));
    }
  });
  return all;
}

bool SizeTrial::has_spare_nodes() const {
  std::set<Symbol> zones;
  for (const NodeInfo* node : emptiest_first(world_)) {
    if (std::ranges::all_of(node->pods, [](const PodRef& pod) { return is_daemon(*pod); }))
      zones.insert(node->node->zone());
  }
  return zones.size() == shape_->zones().size();
}

std::vector<Symbol> SizeTrial::possible_losses(Loss loss) const {
  std::vector<Symbol> names;
  if (loss == Loss::Zone) {
    names = shape_->zones();
    names.resize(std::min(names.size(), count_));
  } else if (loss == Loss::Node) {
    std::vector<const NodeInfo*> nodes = emptiest_first(world_);
    std::ranges::reverse(nodes);
    nodes.resize(std::min(nodes.size(), kMostNodeLossesTried));
    for (const NodeInfo* node : nodes) names.push_back(node->name);
  }
  return names;
}

// The nodes stay, unreachable, as they do in an outage: so they still count for topology spread.
// Their pods are removed at once, since the question is whether there is room for them.
void SizeTrial::lose(Loss loss, Symbol name) {
  if (loss == Loss::Zone) lost_zone_ = name;
  const Json unreachable =
      parse_json(R"({"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}})");
  Json outage = Json::array();
  Json removals = Json::array();
  for (const NodeInfo* node : emptiest_first(world_)) {
    if ((loss == Loss::Zone ? node->node->zone() : node->name) != name) continue;
    outage.push_back(patch_step(*node->node, unreachable));
    outage.back()["wait"] = "1s";
    for (const PodRef& pod : node->pods) {
      if (is_daemon(*pod)) continue;
      removals.emplace_back()["delete"] = {
          {"kind", "Pod"}, {"name", pod->name()}, {"namespace", pod->ns.view()}};
    }
  }
  if (!removals.empty()) add_all(outage, in_one_go(std::move(removals)));
  play(json_text(outage));
}

void SizeTrial::add_nodes(std::size_t each) {
  std::vector<std::string> nodes;
  for (const std::size_t end = count_ + each * shape_->zones().size(); count_ < end; ++count_) {
    if (shape_->zone_of(count_) != lost_zone_)
      nodes.push_back(shape_->node_manifest(count_, demand_->disk_zone_keys));
  }
  play(cat(R"([{"apply":[)", join(nodes, ","), "]}]"));
}

void SizeTrial::play(std::string steps) {
  const auto sequel = sequel_of_text(world_.scenario(), std::move(steps));
  add_stand_in_owner(*sequel);
  world_.continue_with(sequel);
  run_untraced(world_);
}

}  // namespace schedscope
