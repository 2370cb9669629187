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

class VolumeRestrictions : public Plugin {
 public:
  VolumeRestrictions() : Plugin("VolumeRestrictions", {Point::PreFilter, Point::Filter}) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    has_exclusive_disk_ = false;
    sole_claims_.clear();
    users_ = 0;
    for (const PodVolume& volume : cycle.pod.spec->volumes) {
      has_exclusive_disk_ |= volume.disk.is_exclusive();
      if (volume.source != PodVolume::Source::Claim) continue;
      const VolumeClaimRef claim = find_claim(cycle.handle.objects, cycle.pod, volume);
      if (!claim) return reject_missing_claim(cycle.pod, volume);
      if (claim->access_modes != kReadWriteOncePod || is_sole_claim(volume.claim_name)) continue;
      sole_claims_.push_back(&volume);
      if (node_using(cycle, claim->key)) ++users_;
    }
    return {has_exclusive_disk_ || users_ > 0 ? Status() : Status::skip()};
  }

  // Kubernetes compares only the claims' names here, not their namespaces.
  void imagine(Cycle&, const Pod& other, const NodeInfo&, int sign) override {
    for (const PodVolume* volume : sole_claims_)
      users_ += sign * count_mounts(other, volume->claim_name);
  }

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      if (has_exclusive_disk_ && disk_holder(cycle.pod, node))
        return Verdict::unschedulable(kDiskInUse);
      return users_ > 0 ? Verdict::unschedulable(kClaimInUse) : Verdict();
    });
  }

  std::vector<std::string> reasons(const Cycle& cycle, Verdict verdict) const override {
    if (verdict.cause() == kDiskInUse) return {"node(s) had no available disk"};
    if (cycle.handle.behaviour().volume_messages_reworded) {
      return {
          "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
          "already in-use by another pod"};
    }
    return {
        "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access "
        "mode"};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict verdict) const override {
    Detail detail;
    if (verdict.cause() == kDiskInUse) {
      const Pod& holder = *disk_holder(cycle.pod, node);
      const PodVolume& volume = *clashing_volume(cycle.pod, holder);
      return detail.say("disk ")
          .operand("disk", volume.disk.id)
          .say(" is mounted here by ")
          .operand("pod", holder.key)
          .at(volume.field());
    }
    for (const PodVolume* volume : sole_claims_) {
      const NodeInfo* place = node_using(cycle, object_key(cycle.pod.ns, volume->claim_name));
      if (!place) continue;
      for (const PodRef& user : place->pods) {
        if (user->ns != cycle.pod.ns || count_mounts(*user, volume->claim_name) == 0) continue;
        return detail.say("claim ")
            .operand("claim", volume->claim_name)
            .say(" is ReadWriteOncePod, and ")
            .operand("pod", user->key)
            .say(" uses it on ")
            .operand("node", place->name)
            .at(volume->field());
      }
    }
    return detail.say("a pod nominated to this node uses the same ReadWriteOncePod claim");
  }

  std::string missing_state_error(Point) const override {
    return "cannot read \"PreFilterVolumeRestrictions\" from cycleState";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return {{{{resource::kPod, action::kDelete},
              after_pod_deleted,
              "the deleted pod used one of its disks or claims"},
             on_node(behaviour, action::kAdd),
             on_own_claim(action::kAdd, OwnClaims::Named)}};
  }

 private:
  enum Cause : std::uint8_t { kDiskInUse, kClaimInUse };

  static Hint after_pod_deleted(const Handle&, const Pod& waiting, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (gone.ns != waiting.ns) return Hint::skip("the deleted pod was in another namespace");
    if (clashing_volume(waiting, gone))
      return Hint::queue("the deleted pod held a disk that this pod needs");
    for (const PodVolume& volume : waiting.spec->volumes) {
      if (volume.source == PodVolume::Source::Claim && count_mounts(gone, volume.claim_name) > 0) {
        return Hint::queue("the deleted pod used the same claim");
      }
    }
    return Hint::skip("the deleted pod shared no disk or claim with this pod");
  }

  static const Pod* disk_holder(const Pod& pod, const NodeInfo& node) {
    for (const PodRef& other : node.pods) {
      if (clashing_volume(pod, *other)) return other.get();
    }
    return nullptr;
  }

  static const NodeInfo* node_using(const Cycle& cycle, const std::string& claim_key) {
    for (const NodeInfo* node : cycle.handle.cache().nodes()) {
      if (node->claim_counts.contains(claim_key)) return node;
    }
    return nullptr;
  }

  bool is_sole_claim(std::string_view name) const {
    return std::ranges::count(sole_claims_, name, &PodVolume::claim_name) > 0;
  }

  bool has_exclusive_disk_ = false;
  std::vector<const PodVolume*> sole_claims_;  // The ReadWriteOncePod ones.
  std::ptrdiff_t users_ = 0;
};

}  // namespace

std::unique_ptr<Plugin> make_volume_restrictions() {
  return std::make_unique<VolumeRestrictions>();
}

}  // namespace schedscope
