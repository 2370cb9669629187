#include "plugins/volumes/volume_reservations.h"

namespace schedscope {

void VolumeReservations::assume(const Pod& pod, VolumePlan plan) {
  for (const auto& [claim, volume] : plan.matches) {
    claims_[volume->resource_version] = {claim->key, claim->uid_text()};
  }
  for (const VolumeClaimRef& claim : plan.to_provision)
    nodes_[claim->resource_version] = pod.node_name;
  plans_[pod.uid] = std::move(plan);
}

void VolumeReservations::forget(const Pod& pod) {
  const VolumePlan* plan = plan_for(pod);
  if (!plan) return;
  for (const auto& [claim, volume] : plan->matches) claims_.erase(volume->resource_version);
  for (const VolumeClaimRef& claim : plan->to_provision) nodes_.erase(claim->resource_version);
  plans_.erase(pod.uid);
}

const VolumePlan* VolumeReservations::plan_for(const Pod& pod) const {
  const auto found = plans_.find(pod.uid);
  return found == plans_.end() ? nullptr : &found->second;
}

const ClaimReference* VolumeReservations::claim_of(const PersistentVolume& volume) const {
  const auto assumed = claims_.find(volume.resource_version);
  if (assumed != claims_.end()) return &assumed->second;
  return volume.claim_ref ? &*volume.claim_ref : nullptr;
}

std::optional<std::string_view> VolumeReservations::selected_node(
    const PersistentVolumeClaim& claim) const {
  const auto assumed = nodes_.find(claim.resource_version);
  return assumed == nodes_.end() ? claim.annotation(kSelectedNode) : assumed->second.view();
}

}  // namespace schedscope
