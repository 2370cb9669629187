#include "diagnose/blockers/provisioners.h"

#include "diagnose/manifests.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

bool has_volume_ready(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
  return std::ranges::any_of(objects.all(PersistentVolume::kKind), [&](const auto& entry) {
    const PersistentVolume& volume = *as<PersistentVolume>(entry.second.get());
    return volume.could_hold(claim) &&
           (volume.claim_ref ? volume.claim_ref->names(claim) : volume.is_offered_to(claim));
  });
}

}  // namespace

bool is_on_a_node(Symbol driver, const ObjectStore& objects) {
  for (const auto& [key, node] : objects.all(CsiNode::kKind)) {
    const std::string_view drivers = json_member(json_member(*node->source, "spec"), "drivers");
    if (!drivers.starts_with('[')) continue;
    for (const std::string_view each : json_elements(drivers)) {
      if (text_at(each, {"name"}) == driver.view()) return true;
    }
  }
  return false;
}

bool is_known_to_lack(Symbol provisioner, const ObjectStore& objects) {
  // Other provisioners have a slash in their names, and leave no trace on nodes.
  return provisioner.view().find('/') == std::string_view::npos &&
         !objects.all(CsiNode::kKind).empty() && !is_on_a_node(provisioner, objects);
}

std::optional<Rejection> awaited_provisioner(const LoadedCluster& cluster, const Pod& pod) {
  // Only a dump, or a hand-over of one, shows what a real provisioner has left undone.
  if (pod.given_uid.empty() || !cluster.is_given(pod) || cluster.is_run()) return std::nullopt;
  const ObjectStore& objects = cluster.objects();
  for (const PodVolume& volume : pod.spec->volumes) {
    const VolumeClaimRef claim = volume.has_claim() ? find_claim(objects, pod, volume) : nullptr;
    if (!claim || !claim->volume_name.empty()) continue;
    const auto storage_class = objects.find<StorageClass>(claim->storage_class.view());
    if (!storage_class || !storage_class->can_provision()) continue;
    const bool is_missing = is_known_to_lack(storage_class->provisioner, objects);
    // An edit would be our own scheduler's.
    const auto asked_for = claim->edits == 0 ? claim->annotation(kSelectedNode) : std::nullopt;
    if (!asked_for && (!is_missing || has_volume_ready(*claim, objects))) continue;
    Rejection wait{Symbol("VolumeBinding")};
    wait.detail.reason = is_missing ? Reason("Blocker.ProvisionerMissing")
                                          .with("claim", claim->name())
                                          .with("provisioner", storage_class->provisioner)
                                    : Reason("Blocker.ProvisionerAsked")
                                          .with("node", *asked_for)
                                          .with("claim", claim->name())
                                          .with("provisioner", storage_class->provisioner);
    return wait;
  }
  return std::nullopt;
}

}  // namespace schedscope
