#pragma once

#include <unordered_map>
#include <vector>

#include "api/storage.h"
#include "framework/handle.h"

namespace schedscope {

// How a pod's unbound claims would get their volumes on one node.
struct VolumePlan {
  struct Match {
    VolumeClaimRef claim;
    VolumeRef volume;
  };

  std::vector<Match> matches;
  std::vector<VolumeClaimRef> to_provision;
};

// What VolumeBinding has decided and the API server does not show yet: Kubernetes' assume cache.
// An assumption is about one version of an object, and lapses when the object changes.
class VolumeReservations {
 public:
  void assume(const Pod& pod, VolumePlan plan);
  void forget(const Pod& pod);
  // Null if the pod has nothing to bind.
  const VolumePlan* plan_for(const Pod& pod) const;

  // These two give the assumed value, or else the object's own.
  const ClaimReference* claim_of(const PersistentVolume& volume) const;
  std::optional<std::string_view> selected_node(const PersistentVolumeClaim& claim) const;

 private:
  std::unordered_map<Uid, VolumePlan> plans_;
  // By resource version, which no two objects share.
  std::unordered_map<std::uint64_t, ClaimReference> claims_;
  std::unordered_map<std::uint64_t, Symbol> nodes_;
};

}  // namespace schedscope
