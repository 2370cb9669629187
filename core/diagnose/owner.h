#pragma once

// Who makes a pod, and which others they make.

#include <functional>

#include "base/state_by_type.h"
#include "cluster/object_store.h"
#include "controllers/ownership.h"
#include "diagnose/findings.h"

namespace schedscope {

inline const Symbol kCronJob{"CronJob"};

// The top-most controller, inferred where the input has only the pod.
std::optional<Owner> owner_of(const Pod& pod, const ObjectStore& objects);
// As opposed to a custom resource, of which nothing is known.
bool is_built_in(const Owner& owner);

bool is_daemon(const Pod& pod);

// Whether they have the same top-most controller, as a Deployment's old and new pods do.
bool share_owner(const Pod& a, const Pod& b, const ObjectStore& objects);

// Whether `owner` controls the object, directly or through a ReplicaSet.
bool belongs_to(const Object& object, const Object& owner, const ObjectStore& objects);
// The objects of a kind that belong to `owner` and are named after it, as controllers name them.
std::vector<ObjectRef> made_by(const Object& owner, Symbol kind, const ObjectStore& objects);
// Visits the other pods of the pod's own controller, which need not be in the input, until `visit`
// gives false.
void each_sibling(const Pod& pod, const ObjectStore& objects,
                  const std::function<bool(const PodRef&)>& visit);

struct ReplicaCount {
  std::int64_t waiting = 0;
  std::int64_t placed = 0;
  std::int64_t succeeded = 0;
};
// Of the pods of `workload`, or of the pod's controller if that is null. It is counted once, and
// kept in `notes`.
ReplicaCount count_replicas(const Pod& pod, const Object* workload, const ObjectStore& objects,
                            StateByType& notes);

}  // namespace schedscope
