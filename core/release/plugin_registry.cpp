#include "release/plugin_registry.h"

#include "plugins/balanced_allocation.h"
#include "plugins/default_binder.h"
#include "plugins/devices/dynamic_resources.h"
#include "plugins/gang_scheduling.h"
#include "plugins/image_locality.h"
#include "plugins/node_affinity.h"
#include "plugins/node_declared_features.h"
#include "plugins/node_name.h"
#include "plugins/node_ports.h"
#include "plugins/node_unschedulable.h"
#include "plugins/pod_group_pods_count.h"
#include "plugins/pod_topology_spread.h"
#include "plugins/priority_sort.h"
#include "plugins/scheduling_gates.h"
#include "plugins/taint_toleration.h"
#include "plugins/topology_placement.h"
#include "plugins/volumes/node_volume_limits.h"
#include "plugins/volumes/volume_restrictions.h"
#include "plugins/volumes/volume_zone.h"
#include "release/plugin_args.h"

namespace schedscope {
namespace {

PluginKind plain(std::string_view name, std::unique_ptr<Plugin> (*make)(), Score weight = 0) {
  return {Symbol(name), [make](const Field&) { return make(); }, weight};
}

template <class Args>
PluginKind configured(std::string_view name, std::unique_ptr<Plugin> (*make)(Args),
                      Args (*decode_args)(const Field&), Score weight = 0) {
  return {Symbol(name), [=](const Field& args) { return make(decode_args(args)); }, weight};
}

PluginKind on_only_if(bool enabled, PluginKind kind) {
  kind.on_by_default = enabled;
  return kind;
}

}  // namespace

std::vector<PluginKind> built_in_plugins(const Behaviour& behaviour) {
  std::vector<PluginKind> kinds{
      plain("SchedulingGates", make_scheduling_gates),
      plain("PrioritySort", make_priority_sort),
      plain("NodeUnschedulable", make_node_unschedulable),
      plain("NodeName", make_node_name),
      plain("TaintToleration", make_taint_toleration, 3),
      configured("NodeAffinity", make_node_affinity, decode_node_affinity_args, 2),
      plain("NodePorts", make_node_ports),
      configured("NodeResourcesFit", make_node_resources_fit, decode_fit_args, 1),
      plain("VolumeRestrictions", make_volume_restrictions),
      plain("NodeVolumeLimits", make_node_volume_limits),
      configured("VolumeBinding", make_volume_binding, decode_volume_binding_args, 1),
      plain("VolumeZone", make_volume_zone),
      configured("PodTopologySpread", make_pod_topology_spread, decode_spread_args, 2),
      configured("InterPodAffinity", make_inter_pod_affinity, decode_pod_affinity_args, 2),
      on_only_if(behaviour.dynamic_resources,
                 configured("DynamicResources", make_dynamic_resources, decode_device_args, 2)),
      configured("DefaultPreemption", make_default_preemption, decode_preemption_args),
      configured("NodeResourcesBalancedAllocation", make_balanced_allocation, decode_balance_args,
                 1),
      plain("ImageLocality", make_image_locality, 1),
      plain("DefaultBinder", make_default_binder),
  };
  if (behaviour.node_declared_features || behaviour.server_knows_gated_fields) {
    kinds.push_back(on_only_if(behaviour.node_declared_features,
                               plain("NodeDeclaredFeatures", make_node_declared_features)));
  }
  if (!behaviour.knows_pod_groups) return kinds;
  kinds.push_back({.name = Symbol("GangScheduling"),
                   .make = [](const Field& args) { return make_gang_scheduling(args.behaviour()); },
                   .on_by_default = behaviour.gang_scheduling});
  kinds.push_back(on_only_if(behaviour.group_placements,
                             plain("TopologyPlacementGenerator", make_topology_placement)));
  kinds.push_back(on_only_if(behaviour.group_placements,
                             plain("PodGroupPodsCount", make_pod_group_pods_count, 1)));
  return kinds;
}

}  // namespace schedscope
