#pragma once

#include "api/pod_group.h"
#include "manifest/field.h"

namespace schedscope {

// The preferred one first.
inline constexpr std::string_view kBetaGroupVersions =
    "scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1alpha3";
inline constexpr std::string_view kAlphaGroupVersion = "scheduling.k8s.io/v1alpha2";

void decode(const Field& root, PodGroup& group);
void decode(const Field& root, GroupWorkload& workload);
// The key of the group that a pod's spec names. Empty if it has none, or the release ignores it.
Symbol decode_scheduling_group(const Field& spec, Symbol ns);

// What to put in a scenario so that it has gangs.
Reason how_to_turn_on_gangs(const Behaviour& behaviour);

}  // namespace schedscope
