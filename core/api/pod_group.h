#pragma once

#include "api/behaviour.h"
#include "api/object.h"

namespace schedscope {

// Pods that are scheduled together. A pod joins one by naming it in `spec.schedulingGroup`.
struct PodGroup : RareObject {
  static inline const Symbol kKind{"PodGroup"};

  // A gang is placed only if this many of its pods can be. It is 0 for the policy `basic`.
  std::int32_t min_count = 0;
  std::int32_t priority = 0;
  bool is_evicted_whole = false;  // Its disruptionMode.
  bool has_constraints = false;   // Even empty ones keep a member from preempting.
  Symbol topology_key;            // All of its pods must be on nodes with one value of this label.
  std::vector<Condition> conditions;
};

using PodGroupRef = std::shared_ptr<const PodGroup>;

// The kind Workload: templates from which a controller makes PodGroups. The scheduler reads none.
struct GroupWorkload : RareObject {
  static inline const Symbol kKind{"Workload"};

  std::vector<Symbol> template_names;
};

// The "train" of "default/train".
inline std::string_view group_name(Symbol key) { return split(key.view(), "/").back(); }

// What the scheduler's lister answers for one that is missing.
inline std::string group_not_found(Symbol key) {
  return cat("podgroup.scheduling.k8s.io \"", group_name(key), "\" not found");
}

// The type of the condition in which the scheduler reports on a group.
inline Symbol group_condition_type(const Behaviour& behaviour) {
  return Symbol(behaviour.pod_groups_are_beta ? "PodGroupInitiallyScheduled" : "PodGroupScheduled");
}

}  // namespace schedscope
