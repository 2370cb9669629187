#include "plugins/volumes/volume_restrictions.h"

#include "framework/cycle.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

// The volume of `pod` that cannot be on one node with `other`, if any.
const PodVolume* clashing_volume(const Pod& pod, const Pod& other) {
  for (const PodVolume& theirs : other.spec->volumes) {
    for (const PodVolume& ours : pod.spec->volumes) {
      if (ours.disk.clashes_with(theirs.disk)) return &ours;
    }
  }
  return nullptr;
}

std::ptrdiff_t count_mounts(const Pod& pod, std::string_view claim_name) {
  return std::ranges::count(pod.spec->volumes, claim_name, &PodVolume::claim_name);
}

struct VolumeRestrictionsState {
  std::vector<const PodVolume*> read_write_once_pod;  // The pod's claims that only one pod may use.
  std::ptrdiff_t conflicts = 0;                       // Other pods' uses of those.
};

class VolumeRestrictions : public Plugin {
 public:
  VolumeRestrictions() : Plugin("VolumeRestrictions", {Point::PreFilter, Point::Filter}) {}

  // The rule: some disks can be mounted only once on a node, and a ReadWriteOncePod claim only once
  // in the whole cluster.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    if (disk_holder(cycle.pod, node)) return Status::unschedulable("node(s) had no available disk");
    if (cycle.state.read<VolumeRestrictionsState>().conflicts <= 0) return Status::success();
    return Status::unschedulable(
        cycle.handle.behaviour().single_pod_claim_message_reworded
            ? "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
              "already in-use by another pod"
            : "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod "
              "access mode");
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    if (cycle.pod.spec->volumes.empty()) return {Status::skip()};
    auto& [claims, conflicts] = cycle.state.write(VolumeRestrictionsState());
    for (const PodVolume& volume : cycle.pod.spec->volumes) {
      if (volume.source != PodVolume::Source::Claim) continue;
      const VolumeClaimRef claim = find_claim(cycle.handle.objects, cycle.pod, volume);
      if (!claim) return reject_missing_claim(cycle.pod, volume);
      const bool is_listed =
          std::ranges::count(claims, volume.claim_name, &PodVolume::claim_name) > 0;
      if (claim->access_modes != kReadWriteOncePod || is_listed) continue;
      claims.push_back(&volume);
      const std::set<std::string>* listed = cycle.group_turn.claims_in_use;
      if (listed ? listed->contains(claim->key) : node_using(cycle, claim->key) != nullptr)
        ++conflicts;
    }
    return {has_exclusive_disk(cycle.pod) || conflicts > 0 ? Status::success() : Status::skip()};
  }

  void add_pod(Cycle& cycle, const Pod& other, const NodeInfo&) const override {
    count_conflicts(cycle, other, 1);
  }

  void remove_pod(Cycle& cycle, const Pod& other, const NodeInfo&) const override {
    count_conflicts(cycle, other, -1);
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    return {{{{resource::kPod, action::kDelete},
              after_pod_deleted,
              Reason("VolumeRestrictions.WhenPodLeaves")},
             on_node(behaviour, action::kAdd),
             on_own_claim(action::kAdd, OwnClaims::Named)}};
  }

  static Hint after_pod_deleted(const Handle&, const Pod& waiting, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (gone.ns != waiting.ns) return Hint::skip("VolumeRestrictions.OtherNamespace");
    if (clashing_volume(waiting, gone)) return Hint::queue("VolumeRestrictions.DiskFreed");
    for (const PodVolume& volume : waiting.spec->volumes) {
      if (volume.source == PodVolume::Source::Claim && count_mounts(gone, volume.claim_name) > 0) {
        return Hint::queue("VolumeRestrictions.ClaimFreed");
      }
    }
    return Hint::skip("VolumeRestrictions.NothingShared");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    require_full_engine();
    if (const Pod* holder = disk_holder(cycle.pod, node)) {
      const PodVolume& volume = *clashing_volume(cycle.pod, *holder);
      return {Reason("VolumeRestrictions.DiskInUse")
                  .with("disk", volume.disk.id)
                  .with("pod", holder->key),
              volume.field()};
    }
    for (const PodVolume* volume :
         cycle.state.read<VolumeRestrictionsState>().read_write_once_pod) {
      const NodeInfo* place = node_using(cycle, object_key(cycle.pod.ns, volume->claim_name));
      if (!place) continue;
      for (const PodRef& user : place->pods) {
        if (user->ns != cycle.pod.ns || count_mounts(*user, volume->claim_name) == 0) continue;
        return {Reason("VolumeRestrictions.ClaimInUse")
                    .with("claim", volume->claim_name)
                    .with("pod", user->key)
                    .with("node", place->name),
                volume->field()};
      }
    }
    return {Reason("VolumeRestrictions.NominatedPod")};
  }

 private:
  // Kubernetes compares only the claims' names here, not their namespaces.
  static void count_conflicts(Cycle& cycle, const Pod& other, int sign) {
    require_full_engine();
    auto& [claims, conflicts] = cycle.state.change<VolumeRestrictionsState>();
    for (const PodVolume* volume : claims)
      conflicts += sign * count_mounts(other, volume->claim_name);
  }

  static bool has_exclusive_disk(const Pod& pod) {
    return std::ranges::any_of(pod.spec->volumes, &Disk::is_exclusive, &PodVolume::disk);
  }

  static const Pod* disk_holder(const Pod& pod, const NodeInfo& node) {
    if (!has_exclusive_disk(pod)) return nullptr;
    for (const PodRef& other : node.pods) {
      if (clashing_volume(pod, *other)) return other.get();
    }
    return nullptr;
  }

  static const NodeInfo* node_using(const Cycle& cycle, const std::string& claim_key) {
    for (const NodeInfo* node : cycle.handle.cache().nodes()) {
      if (node->pvc_ref_counts.contains(claim_key)) return node;
    }
    return nullptr;
  }
};

}  // namespace

std::unique_ptr<Plugin> make_volume_restrictions() {
  return std::make_unique<VolumeRestrictions>();
}

}  // namespace schedscope
