// A claim or volume from a cluster has a finalizer that holds it, once deleted, while it is in use.
// This removes it. Upstream: pvcprotection and pvprotection in pkg/controller/volume.

#include "api/storage.h"
#include "controllers/ownership.h"
#include "controllers/volumes.h"

namespace schedscope {
namespace {

struct DeletedClaims {
  std::set<std::string> keys;
};

// A pod that has no node cannot have mounted it.
bool is_claim_in_use(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
  bool is_used = false;
  objects.each_in<Pod>(claim.ns, [&](const Pod& pod) {
    if (!pod.is_assigned()) return;
    for (const PodVolume& volume : pod.spec->volumes)
      is_used |= volume.claim_name_in(pod.name()) == claim.name();
  });
  return is_used;
}

class StorageProtectionController : public Controller {
 public:
  StorageProtectionController() : Controller("volume-binder", "protection") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Object& object = change.subject();
    const bool is_held = change.after && object.is_terminating();
    if (object.kind == PersistentVolume::kKind && is_held) context.enqueue(object.key);
    if (object.kind == PersistentVolumeClaim::kKind) {
      auto& deleted = context.state.get<DeletedClaims>().keys;
      deleted.erase(object.key);
      if (is_held) context.enqueue(*deleted.insert(object.key).first);
    } else if (const Pod* pod = as<Pod>(&object); pod && !change.after) {
      for (const PodVolume& volume : pod->spec->volumes) {
        const std::string key = object_key(pod->ns, volume.claim_name_in(pod->name()));
        if (context.state.get<DeletedClaims>().keys.contains(key)) context.enqueue(key);
      }
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    if (const auto claim = context.objects().find<PersistentVolumeClaim>(key)) {
      if (claim->is_terminating() && !is_claim_in_use(*claim, context.objects()))
        remove_finalizer(context, *claim, "kubernetes.io/pvc-protection",
                         Reason("StorageProtection.ClaimUnused"));
    } else if (const auto volume = context.objects().find<PersistentVolume>(key)) {
      if (volume->is_terminating() && volume->phase != PersistentVolume::Phase::Bound)
        remove_finalizer(context, *volume, "kubernetes.io/pv-protection",
                         Reason("VolumeBinder.Unclaimed"));
    }
  }
};

}  // namespace

const Controller& storage_protection_controller() {
  static const StorageProtectionController controller;
  return controller;
}

}  // namespace schedscope
