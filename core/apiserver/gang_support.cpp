#include "apiserver/gang_support.h"

#include "apiserver/pod_group_rules.h"
#include "manifest/pod_groups.h"
#include "release/release_table.h"

namespace schedscope {
namespace {

Behaviour behaviour_with_gates(Release release, const GangSupport::Gates& turned_on) {
  for (FeatureGate& gate : release.gates) gate.is_on = turned_on.contains(gate.name);
  return behaviour_of(release);
}

GangSupport::Gates gates_that_turn_on(bool Behaviour::* flag, const Release& release) {
  GangSupport::Gates gates;
  for (const BehaviourRow& row : kBehaviourRows) {
    if (row.flag == flag && behaviour_with_gates(release, {row.gate}).*flag) gates.insert(row.gate);
  }
  return gates;
}

}  // namespace

GangSupport gang_support_near(const Release& wanted) {
  const bool has_groups = !gates_that_turn_on(&Behaviour::pod_groups, wanted).empty();
  const Release& release = has_groups ? nearest_release(wanted.name) : newest_recorded_release();
  GangSupport::Gates gates = gates_that_turn_on(&Behaviour::pod_groups, release);
  gates.merge(gates_that_turn_on(&Behaviour::gang_scheduling, release));
  const std::string_view version =
      split(served_group_versions(behaviour_with_gates(release, gates)), " ").front();
  return {
      .release = &release,
      .api_version = version,
      .mode_for_whole_group = version == kAlphaGroupVersion ? R"("PodGroup")" : R"({"all":{}})",
      .gates_for_gang = gates,
      .gates_for_topology = gates_that_turn_on(&Behaviour::group_placements, release),
      .gates_for_preemption = gates_that_turn_on(&Behaviour::workload_aware_preemption, release),
  };
}

}  // namespace schedscope
