// Pairs claims with volumes, and keeps the phases of both.
// Upstream: pkg/controller/volume/persistentvolume.

#include <bit>
#include <nlohmann/json.hpp>

#include "cluster/storage_classes.h"
#include "controllers/volumes.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

constexpr Millis kBinderDelay = 10;

// Spares each claim a search of every volume.
struct BinderIndex {
  std::set<std::string> unclaimed_volumes;
  std::map<std::string, std::set<std::string>> volumes_by_claim;  // By their claimRef.
  std::map<std::string, std::set<std::string>> claims_by_volume;  // By their volumeName.
  std::set<std::string> unbound_claims;
};

void set_membership(std::set<std::string>& set, const std::string& key, bool is_member) {
  if (is_member) {
    set.insert(key);
  } else {
    set.erase(key);
  }
}

// One sync of a volume or a claim. Writes that change nothing make no event.
class BinderSync {
 public:
  explicit BinderSync(const ControllerContext& context)
      : context_(context), objects_(context.objects()), index_(context.state.get<BinderIndex>()) {}

  void sync(const PersistentVolume& volume) {
    if (!volume.claim_ref) {
      set_phase(volume, "Available", Reason("VolumeBinder.Unclaimed"));
      return;
    }
    const VolumeClaimRef claim = objects_.find<PersistentVolumeClaim>(volume.claim_ref->key);
    const bool is_named = claim && volume.claim_ref->names(*claim);
    if (is_named && claim->volume_name == volume.key) return;
    if (volume.claim_ref->uid.empty()) {
      set_phase(volume, "Available", Reason("VolumeBinder.Reserved"));
    } else if (!is_named || (!claim->volume_name.empty() && volume.annotation(kProvisionedBy))) {
      if (volume.phase != PersistentVolume::Phase::Failed)
        set_phase(volume, "Released", Reason("VolumeBinder.ClaimGone"));
    } else if (!claim->volume_name.empty()) {
      const Json reference =
          volume.annotation(kBoundByController) ? Json() : Json{{"uid", nullptr}};
      write(volume,
            {{"metadata", {{"annotations", {{kBoundByController, nullptr}}}}},
             {"spec", {{"claimRef", reference}}}},
            Reason("VolumeBinder.ClaimBoundElsewhere"));
    }
  }

  void sync(const PersistentVolumeClaim& claim) {
    const VolumeRef named = objects_.find<PersistentVolume>(claim.volume_name);
    const bool is_ours = named && named->claim_ref && named->claim_ref->names(claim);
    const bool is_free = named && !named->claim_ref;
    if (claim.annotation(kBindCompleted)) {
      if (is_ours || is_free) {
        bind(*named, claim);
      } else {
        set_phase(claim, "Lost", Reason("VolumeBinder.VolumeLost"));
      }
    } else if (claim.volume_name.empty()) {
      if (const VolumeRef best = best_volume(claim)) {
        bind(*best, claim);
      } else {
        ask_for_volume(claim);
      }
    } else if (is_ours || (is_free && named->could_hold(claim) && named->has_modes_of(claim) &&
                           named->storage_class == claim.storage_class)) {
      bind(*named, claim);
    }
  }

 private:
  VolumeRef best_volume(const PersistentVolumeClaim& claim) const {
    for (const std::string& key : index_.volumes_by_claim[claim.key]) {
      VolumeRef volume = objects_.find<PersistentVolume>(key);
      if (volume && volume->claim_ref && volume->claim_ref->names(claim) &&
          volume->could_hold(claim) && volume->has_modes_of(claim)) {
        return volume;
      }
    }
    if (waits_for_consumer(claim, objects_)) return nullptr;
    // A volume with spare access modes is kept for a claim that needs them.
    const auto waste = [](const PersistentVolume& volume) {
      return std::pair(std::popcount(volume.access_modes), volume.size);
    };
    VolumeRef best;
    for (const std::string& key : index_.unclaimed_volumes) {
      const VolumeRef volume = objects_.find<PersistentVolume>(key);
      if (!volume || volume->claim_ref || !volume->could_hold(claim) ||
          !volume->is_offered_to(claim))
        continue;
      if (!best || waste(*volume) < waste(*best)) best = volume;
    }
    return best;
  }

  void ask_for_volume(const PersistentVolumeClaim& claim) {
    if (!claim.names_class) {
      const StorageClass* chosen = default_storage_class(objects_);
      if (chosen)
        write(claim, {{"spec", {{"storageClassName", chosen->key}}}},
              Reason("VolumeBinder.DefaultClass"));
      return;
    }
    const StorageClass* storage_class = class_of(claim, objects_);
    if (!storage_class || !storage_class->can_provision()) return;
    if (storage_class->waits_for_consumer && !claim.annotation(kSelectedNode)) return;
    write(claim,
          {{"metadata",
            {{"annotations", {{kStorageProvisioner, storage_class->provisioner.view()}}}}}},
          Reason("VolumeBinder.NoVolumeFits"));
  }

  void bind(const PersistentVolume& volume, const PersistentVolumeClaim& claim) {
    const Reason why =
        Reason("VolumeBinder.Binds").with("claim", claim.key).with("volume", volume.key);
    if (!volume.claim_ref || volume.claim_ref->uid.empty()) {
      Json merge{{"spec", {{"claimRef", claim_reference(claim)}}}};
      if (!volume.claim_ref) merge["metadata"]["annotations"][kBoundByController] = "yes";
      write(volume, merge, why);
    }
    if (volume.phase != PersistentVolume::Phase::Bound) set_phase(volume, "Bound", why);
    if (!claim.is_bound()) {
      Json merge{{"spec", {{"volumeName", volume.key}}}};
      merge["metadata"]["annotations"][kBindCompleted] = "yes";
      if (claim.volume_name.empty()) merge["metadata"]["annotations"][kBoundByController] = "yes";
      write(claim, merge, why);
    }
    if (claim.phase == PersistentVolumeClaim::Phase::Bound) return;
    const Json spec = render(volume)["spec"];
    write(claim,
          {{"status",
            {{"phase", "Bound"},
             {"accessModes", spec.value("accessModes", Json())},
             {"capacity", spec["capacity"]}}}},
          why);
  }

  void set_phase(const Object& object, const char* phase, const Reason& why) {
    write(object, {{"status", {{"phase", phase}}}}, why);
  }

  // Onto the latest version, since a sync may write to one object twice.
  void write(const Object& object, Json merge, const Reason& why) {
    const ObjectRef latest = objects_.find(object.kind, object.key);
    if (latest) context_.api.patch(context_.because(why), *latest, std::move(merge));
  }

  const ControllerContext& context_;
  const ObjectStore& objects_;
  BinderIndex& index_;
};

// Its keys are those of volumes, those of claims, which have a slash, and "" for every unbound
// claim.
class VolumeBinder : public Controller {
 public:
  VolumeBinder() : Controller("volume-binder") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Symbol kind = change.subject().kind;
    if (kind == PersistentVolume::kKind) {
      note(context, change.old_as<PersistentVolume>(), false);
      note(context, change.new_as<PersistentVolume>(), true);
    } else if (kind == PersistentVolumeClaim::kKind) {
      note(context, change.old_as<PersistentVolumeClaim>(), false);
      note(context, change.new_as<PersistentVolumeClaim>(), true);
    } else if (kind == StorageClass::kKind) {
      context.enqueue("", 2 * kBinderDelay);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    if (key.empty()) {
      for (const std::string& claim : context.state.get<BinderIndex>().unbound_claims)
        context.enqueue(claim);
    } else if (const VolumeRef volume = context.objects().find<PersistentVolume>(key)) {
      BinderSync(context).sync(*volume);
    } else if (const VolumeClaimRef claim = context.objects().find<PersistentVolumeClaim>(key)) {
      BinderSync(context).sync(*claim);
    }
  }

 private:
  static void note(const ControllerContext& context, const PersistentVolume* volume, bool exists) {
    if (!volume) return;
    auto& index = context.state.get<BinderIndex>();
    context.enqueue(volume->key, kBinderDelay);
    for (const std::string& claim : index.claims_by_volume[volume->key])
      context.enqueue(claim, 2 * kBinderDelay);
    if (volume->claim_ref) {
      set_membership(index.volumes_by_claim[volume->claim_ref->key], volume->key, exists);
      context.enqueue(volume->claim_ref->key, 2 * kBinderDelay);
    } else {
      set_membership(index.unclaimed_volumes, volume->key, exists);
      if (exists) context.enqueue("", 2 * kBinderDelay);
    }
  }

  // Claims wait longer than volumes, so that those given together with them are Available by then.
  static void note(const ControllerContext& context, const PersistentVolumeClaim* claim,
                   bool exists) {
    if (!claim) return;
    auto& index = context.state.get<BinderIndex>();
    context.enqueue(claim->key, 2 * kBinderDelay);
    for (const std::string& volume : index.volumes_by_claim[claim->key])
      context.enqueue(volume, kBinderDelay);
    set_membership(claim->volume_name.empty() ? index.unbound_claims
                                              : index.claims_by_volume[claim->volume_name],
                   claim->key, exists);
  }
};

}  // namespace

Json claim_reference(const PersistentVolumeClaim& claim) {
  return {{"apiVersion", "v1"},
          {"kind", claim.kind.view()},
          {"namespace", claim.ns.view()},
          {"name", claim.name()},
          {"uid", claim.uid_text()}};
}

const Controller& volume_binder() {
  static const VolumeBinder controller;
  return controller;
}

}  // namespace schedscope
