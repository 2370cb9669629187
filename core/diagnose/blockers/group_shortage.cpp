#include "diagnose/blockers/group_shortage.h"

#include <nlohmann/json.hpp>

#include "api/amounts.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"

namespace schedscope {
namespace {

// Copies of the nodes that only a lack of room keeps the stuck member off, as the trial left them.
std::map<Symbol, NodeInfo, std::less<>> nodes_short_of_room(const World& world,
                                                            const GroupStanding& standing,
                                                            const Survey& survey) {
  std::map<Symbol, NodeInfo, std::less<>> nodes;
  for (const LikeNodes& group : survey.groups) {
    const auto& blockers = group.nearest().blockers;
    if (blockers.size() != 1 || blockers.front().rejection.plugin != "NodeResourcesFit") continue;
    for (const NodeReport& node : group.nodes)
      nodes.emplace(node.name, *world.scheduler().state().cache.find_node(node.name));
  }
  for (const MemberTrial& trial : standing.nearest_placement()->trials) {
    if (const auto node = nodes.find(trial.node); node != nodes.end())
      node->second.add_pod(world.objects().find<Pod>(trial.pod));
  }
  return nodes;
}

// In shares of the pod's requests. To give a node a resource that it has none of is far-fetched.
double lack_on(const Pod& pod, const NodeInfo& node) {
  constexpr double kForHavingNone = 100;
  double lack = 0;
  for (const auto& [resource, requested, free] : shortfalls_on(pod, node)) {
    lack += static_cast<double>(requested - free) / requested;
    if (node.allocatable.get(resource) == 0) lack += kForHavingNone;
  }
  return lack;
}

}  // namespace

std::optional<GroupShortage> shortage_of(Sandbox& sandbox, const GroupStanding& standing,
                                         const Survey& survey) {
  const World& world = sandbox.start();
  auto nodes = nodes_short_of_room(world, standing, survey);
  if (nodes.empty()) return std::nullopt;

  // Each member that the gang still needs goes where it lacks least.
  std::map<Symbol, std::set<Symbol>, std::less<>> grown;  // By node, the resources.
  std::size_t fit = standing.fit();
  const std::size_t needed = std::max(standing.min_count(), fit + 1);
  for (const MemberTrial& trial : standing.nearest_placement()->trials) {
    if (!trial.node.empty() || fit++ >= needed) continue;
    const PodRef pod = world.objects().find<Pod>(trial.pod);
    auto& [name, node] = *std::ranges::min_element(
        nodes, {}, [&](const auto& entry) { return lack_on(*pod, entry.second); });
    for (const Shortfall& each : shortfalls_on(*pod, node)) grown[name].insert(each.resource);
    node.add_pod(pod);
  }

  GroupShortage shortage;
  Json steps = Json::array();
  for (const auto& [name, resources] : grown) {
    const NodeInfo& node = nodes.at(name);
    Json amounts;
    for (const Symbol resource : resources) {
      shortage.amounts[resource] += node.requested.get(resource) - node.allocatable.get(resource);
      amounts[resource.str()] = format_amount(resource, node.requested.get(resource));
    }
    shortage.nodes.push_back(name.str());
    steps.push_back(
        patch_step(*node.node, json_field("status", json_field("allocatable", amounts))));
  }
  if (steps.empty()) return std::nullopt;
  const Effects& effects = sandbox.effects_of(in_one_go(std::move(steps)));
  const auto is_placed = [&](const PodRef& pod) {
    return effects.placed->by_pod.contains(pod->key);
  };
  const std::size_t placed = standing.placed + std::ranges::count_if(standing.waiting, is_placed);
  return placed >= needed ? std::optional(std::move(shortage)) : std::nullopt;
}

}  // namespace schedscope
