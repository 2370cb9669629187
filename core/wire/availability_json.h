#pragma once

// The parts of a view that tell how many of a workload's pods may be missing.

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// An array of the PodDisruptionBudgets.
void write_budgets(JsonWriter& out, const ObjectStore& objects);

// The workloads that have pods of an outdated template, or pods of a changed one that wait.
class Rollouts {
 public:
  explicit Rollouts(const World& world);

  // An array, with what limits each.
  void write(JsonWriter& out) const;
  // The field `revision`, for a pod of one of them.
  void write_revision(JsonWriter& out, const Pod& pod) const;

 private:
  bool includes(const Object* workload) const {
    return std::ranges::count(workloads_, workload) > 0;
  }

  const World& world_;
  std::vector<const Object*> workloads_;
};

}  // namespace schedscope
