#include "controllers/kubelet_mounts.h"

#include "api/storage.h"
#include "base/sort.h"

namespace schedscope {
namespace {

Reason why_unusable(const PersistentVolumeClaim* claim, const std::string& name,
                    const ObjectStore& objects) {
  if (!claim) return Reason("Mount.ClaimMissing").with("claim", name);
  const auto its_class = objects.find<StorageClass>(claim->storage_class.view());
  const bool waits_for_scheduler = its_class && its_class->waits_for_consumer &&
                                   claim->volume_name.empty() && !claim->annotation(kSelectedNode);
  return (waits_for_scheduler ? Reason("Mount.ClaimWaitsForScheduler")
                              : Reason("Mount.ClaimUnbound"))
      .with("claim", name);
}

}  // namespace

std::optional<FailedMount> failed_mount(const Pod& pod, const ObjectStore& objects) {
  if (pod.spec->initial_node.empty()) return std::nullopt;
  std::optional<FailedMount> failure;
  std::vector<Symbol> volumes;
  for (const PodVolume& volume : pod.spec->volumes) {
    if (!volume.has_claim()) continue;
    require_full_engine();
    const std::string name = volume.claim_name_in(pod.name());
    const std::string key = object_key(pod.ns, name);
    const VolumeClaimRef claim = objects.find<PersistentVolumeClaim>(key);
    // A dump may have left it out.
    if (!claim && !pod.given_uid.empty()) continue;
    if (claim && (claim->is_bound() || claim->phase == PersistentVolumeClaim::Phase::Bound))
      continue;
    volumes.push_back(volume.name);
    if (failure) continue;
    const std::string error =
        claim ? "PVC is not bound"
              : cat("failed to fetch PVC from API server: persistentvolumeclaims \"", name,
                    "\" not found");
    failure = {key, why_unusable(claim.get(), name, objects),
               cat("error processing PVC ", key, ": ", error)};
  }
  if (!failure) return std::nullopt;
  sort_stably(volumes);
  const std::string list = join(volumes, " ");
  failure->message =
      cat("Unable to attach or mount volumes: unmounted volumes=[", list,
          "], unattached volumes=[], failed to process volumes=[", list, "]: ", failure->message);
  return failure;
}

}  // namespace schedscope
