#pragma once

// Where a pod's spec came from, and so what its replacement will be: the owner's template, what
// admission adds, and whatever else the pod has, which a webhook put there and will put again.

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "diagnose/loaded_cluster.h"

namespace schedscope {

class PodOrigin {
 public:
  PodOrigin(const World& world, const Pod& pod);

  const Pod& pod() const { return pod_; }
  const std::optional<Owner>& owner() const { return owner_; }
  // What holds the template. Null for a pod without an owner, or if the input lacks it.
  const Workload* workload() const { return workload_; }
  // Its template now asks the scheduler for something else than the pod does.
  bool is_outdated() const { return is_outdated_; }

  // Each `patch` is strategic, on the pod's spec, and may be null.

  // False if it changes something that admission, and not the template, puts in.
  bool can_take(const Json& patch) const;
  // The replacement. Null if the patch cannot reach it, or admission would refuse it.
  PodRef successor(const Json& patch) const;
  // The patch as it must be put to the template.
  Json for_template(const Json& patch) const;

 private:
  const World& world_;
  const Pod& pod_;
  std::optional<Owner> owner_;
  const Workload* workload_ = nullptr;
  Json written_;   // The template's spec.
  Json expected_;  // That, after admission.
  Json next_;      // The spec that the replacement gets if nothing is changed.
  bool is_outdated_ = false;
};

// Tells of what blocks the pod and is not in its template. Empty if there is no such thing.
Reason account_of_injections(const World& world, const Pod& pod, const Survey& survey);

}  // namespace schedscope
