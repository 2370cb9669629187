#pragma once

#include "support/rig.h"

namespace schedscope::test {

// Settings for a Story. `more` is further gates, each after a comma.
inline std::string gangs_of_1_36(std::string_view more = "") {
  return cat(R"({"kubernetes": "1.36", "featureGates": {"GenericWorkload": true,)",
             R"("GangScheduling": true)", more, "}}");
}
inline std::string gangs_of_1_37(std::string_view more = "") {
  return cat(R"({"kubernetes": "1.37", "featureGates": {"GenericWorkload": true)", more, "}}");
}
inline constexpr const char* kGroupPreemption = R"(, "WorkloadAwarePreemption": true)";
inline constexpr const char* kPlacements = R"(, "TopologyAwareWorkloadScheduling": true)";

inline Draft gang(const std::string& name, int min_count) {
  return from_json(cat(R"({"apiVersion": "scheduling.k8s.io/v1alpha2", "kind": "PodGroup",)",
                       R"("metadata": {"name": ")", name, R"("}, "spec": {"schedulingPolicy":)",
                       R"({"gang": {"minCount": )", min_count, "}}}}"));
}
inline Draft beta_gang(const std::string& name, int min_count) {
  return gang(name, min_count).with(R"({"apiVersion": "scheduling.k8s.io/v1beta1"})");
}

inline Draft member(const std::string& name, const std::string& cpu = "1",
                    const std::string& group = "train") {
  return pod(name, cpu).spec(cat(R"({"schedulingGroup": {"podGroupName": ")", group, R"("}})"));
}

// For a pod or a group. The story must have priority_class("high", ...).
inline Draft urgent(const Draft& object) { return object.spec(R"({"priorityClassName": "high"})"); }

inline Json last_group_cycle(const Rig& rig) { return rig.records("groupCycle").back(); }
inline Json group_outcome(const Rig& rig) { return rig.report()["podGroups"]["default/train"]; }

}  // namespace schedscope::test
