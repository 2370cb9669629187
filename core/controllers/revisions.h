#pragma once

#include "api/workloads.h"
#include "controllers/ownership.h"

namespace schedscope {

inline const Symbol kRevisionLabel{"controller-revision-hash"};
// Numbers the ReplicaSets of a Deployment, from 1.
inline constexpr const char* kRevisionAnnotation = "deployment.kubernetes.io/revision";

// Tells the pods of a StatefulSet's or DaemonSet's present template from older ones. Real hashes
// cannot be worked out here, so the template first seen takes the name that its pods go by.
// Upstream keeps ControllerRevision objects for this.
class Revisions {
 public:
  // `stated` is the name that the owner's status gives, if any.
  static Revisions of(const ControllerContext& context, const Workload& owner,
                      const OwnedPods& owned, Symbol stated = {});

  Symbol name_of(const Workload& version) const;
  Symbol revision_of(const Pod& pod) const {
    return pod.labels.find(kRevisionLabel).value_or(first_name_);
  }
  bool has_changed(const Workload& owner) const { return owner.template_hash != first_hash_; }

 private:
  std::uint64_t first_hash_ = 0;
  Symbol first_name_;
};

// How a pod stands to the template of its Deployment, StatefulSet or DaemonSet.
struct PodRevision {
  const Object* workload = nullptr;  // Null if it has none of those.
  bool is_outdated = false;
  bool follows_another = false;  // Its template is not the workload's first.
};

// `state` is the controllers'.
PodRevision pod_revision(const StateByType& state, const Pod& pod, const ObjectStore& objects);

}  // namespace schedscope
