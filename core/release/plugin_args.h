#pragma once

// Each reads and checks one plugin's `args`, which may be absent.

#include "manifest/field.h"
#include "plugins/default_preemption.h"
#include "plugins/devices/dynamic_resources.h"
#include "plugins/inter_pod_affinity.h"
#include "plugins/node_resources_fit.h"
#include "plugins/spread_rules.h"
#include "plugins/volumes/volume_binding.h"

namespace schedscope {

std::string_view name_of(ScoringStrategy::Type type);
NodeResourcesFitArgs decode_fit_args(const Field& args);
std::vector<ResourceWeight> decode_balance_args(const Field& args);
NodeAffinityRules decode_node_affinity_args(const Field& args);
VolumeBindingArgs decode_volume_binding_args(const Field& args);
DefaultConstraints decode_spread_args(const Field& args);
InterPodAffinityArgs decode_pod_affinity_args(const Field& args);
DynamicResourcesArgs decode_device_args(const Field& args);
DefaultPreemptionArgs decode_preemption_args(const Field& args);

}  // namespace schedscope
