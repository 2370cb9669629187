#include "plugins/topology_placement.h"

#include "api/pod_group.h"

namespace schedscope {
namespace {

class TopologyPlacement : public Plugin {
 public:
  TopologyPlacement() : Plugin("TopologyPlacementGenerator", {Point::PlacementGenerate}) {}

  // The rule: each value of the group's topology key is a placement. Once a member is placed, the
  // rest must follow it (KEP-5732).
  Placements generate_placements(const Handle& handle, Symbol key,
                                 const Placement& whole) const override {
    const PodGroupRef group = handle.objects.find<PodGroup>(key.view());
    if (!group) return {.error = Status::error(group_not_found(key))};
    if (group->topology_key.empty()) return {{whole}};
    const Domain taken = domain_of_placed_members(handle, key, group->topology_key);
    if (!taken.problem.empty()) {
      return {.error = Status::error(
                  cat("cannot determine domain for already scheduled pods: ", taken.problem))};
    }

    // Kubernetes tries them in an arbitrary order. Here it is that of their names.
    std::map<Symbol, std::vector<const NodeInfo*>> domains;
    for (const NodeInfo* node : whole.nodes) {
      const std::optional<Symbol> value = node->node->labels.find(group->topology_key);
      if (value && (!taken.value || value == taken.value)) domains[*value].push_back(node);
    }
    Placements placements;
    for (auto& [value, nodes] : domains) placements.all.push_back({std::move(nodes), true, value});
    return placements;
  }

 private:
  struct Domain {
    std::optional<Symbol> value;
    std::string problem;
  };

  static Domain domain_of_placed_members(const Handle& handle, Symbol group, Symbol topology_key) {
    std::optional<Symbol> shared;
    for (const PodRef& member : handle.state.pod_groups.placed(group, handle.cache())) {
      const NodeInfo* node = handle.cache().find_node(member->node_name);
      if (!node) {
        return {.problem = cat("getting node for pod ", member->key,
                               ": nodeinfo not found for node name \"", member->node_name, '"')};
      }
      const std::optional<Symbol> value = node->node->labels.find(topology_key);
      if (!value) return {.problem = cat("no topology domain found for pod ", member->key)};
      if (shared && shared != value) {
        return {.problem = cat("more than 1 domain found for pod group: ", *shared, ", ", *value)};
      }
      shared = value;
    }
    return {shared};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_topology_placement() {
  require_full_engine();
  return std::make_unique<TopologyPlacement>();
}

}  // namespace schedscope
