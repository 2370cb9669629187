#pragma once

// What the volume plugins all ask about a pod's claims.

#include "api/storage.h"
#include "framework/plugin.h"

namespace schedscope {

// Null if it does not exist.
inline VolumeClaimRef find_claim(const ObjectStore& objects, const Pod& pod,
                                 const PodVolume& volume) {
  return objects.find<PersistentVolumeClaim>(pod.ns, volume.claim_name_in(pod.name()));
}

// Kubernetes' words for a missing object.
inline std::string not_found(std::string_view resource, std::string_view name) {
  return cat(resource, " \"", name, "\" not found");
}

inline std::string not_owner(const PersistentVolumeClaim& claim, const Pod& pod) {
  return cat("PVC ", claim.key, " was not created for pod ", pod.key, " (pod is not owner)");
}

inline PreFilterResult reject_volume(const PodVolume& volume, std::string message, Reason why) {
  return {Status::unresolvable(std::move(message)), {std::move(why), volume.field()}};
}

inline PreFilterResult reject_missing_claim(const Pod& pod, const PodVolume& volume) {
  const std::string name = volume.claim_name_in(pod.name());
  return reject_volume(volume, not_found("persistentvolumeclaim", name),
                       Reason("Volumes.NoSuchClaim").with("claim", name).with("namespace", pod.ns));
}

enum class OwnClaims : std::uint8_t { Named, NamedAndEphemeral };

inline ClusterEventWithHint on_own_claim(Actions actions, OwnClaims which) {
  const auto hint = [which](const Handle&, const Pod& waiting, const Change& change) {
    const Object& claim = change.subject();
    if (claim.ns != waiting.ns) return Hint::skip("Volumes.ClaimInOtherNamespace");
    for (const PodVolume& volume : waiting.spec->volumes) {
      const bool counts = which == OwnClaims::Named ? volume.source == PodVolume::Source::Claim
                                                    : volume.has_claim();
      if (counts && volume.claim_name_in(waiting.name()) == claim.name()) {
        return Hint::queue("Volumes.OwnClaim");
      }
    }
    return Hint::skip("Volumes.OtherClaim");
  };
  return {{resource::kPersistentVolumeClaim, actions}, hint, Reason("Volumes.WhenOwnClaim")};
}

}  // namespace schedscope
