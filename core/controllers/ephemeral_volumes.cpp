// Gives each ephemeral volume a claim that lives as long as its pod.
// Upstream: pkg/controller/volume/ephemeral.

#include <nlohmann/json.hpp>

#include "controllers/ownership.h"
#include "controllers/volumes.h"

namespace schedscope {
namespace {

constexpr Millis kEphemeralClaimDelay = 10;

bool is_ephemeral_volume(const PodVolume& volume) {
  return volume.source == PodVolume::Source::Ephemeral;
}

Json ephemeral_claim_manifest(const Pod& pod, const PodVolume& volume) {
  Json claim =
      parse_json(pod.spec->source)["volumes"][volume.position]["ephemeral"]["volumeClaimTemplate"];
  claim["apiVersion"] = "v1";
  claim["kind"] = PersistentVolumeClaim::kKind.view();
  Json& metadata = claim["metadata"];
  metadata["name"] = volume.claim_name_in(pod.name());
  metadata["namespace"] = pod.ns.view();
  metadata["ownerReferences"] = Json::array({owner_reference(pod)});
  return claim;
}

// Its keys are those of pods.
class EphemeralVolumeController : public Controller {
 public:
  EphemeralVolumeController() : Controller("claims", "ephemeral-volumes") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (change.before && change.after) return;
    const Object& object = change.subject();
    if (const Pod* pod = as<Pod>(&object)) {
      for (const PodVolume& volume : pod->spec->volumes) {
        if (!is_ephemeral_volume(volume)) continue;
        const std::string claim = object_key(pod->ns, volume.claim_name_in(pod->name()));
        auto& index = context.state.get<ClaimIndex>();
        if (change.after) {
          index.users[claim] = pod->key;
        } else {
          index.users.erase(claim);
          index.orphans[pod->key].emplace_back(claim, pod->uid_text());
        }
        context.enqueue(pod->key, kEphemeralClaimDelay);
      }
    } else if (object.kind == PersistentVolumeClaim::kKind && !change.after) {
      const auto& users = context.state.get<ClaimIndex>().users;
      if (const auto user = users.find(object.key); user != users.end())
        context.enqueue(user->second, kEphemeralClaimDelay);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    const ObjectStore& objects = context.objects();
    if (const auto orphans = context.state.get<ClaimIndex>().orphans.extract(key)) {
      for (const auto& [claim_key, owner] : orphans.mapped()) {
        const VolumeClaimRef claim = objects.find<PersistentVolumeClaim>(claim_key);
        if (!claim || !claim->controller || claim->controller->uid != owner) continue;
        context.api.remove(context.because(Reason("EphemeralVolume.PodGone").with("pod", key)),
                           *claim, 0);
      }
    }
    const PodRef pod = objects.find<Pod>(key);
    if (!pod || pod->is_terminating()) return;
    for (const PodVolume& volume : pod->spec->volumes) {
      if (!is_ephemeral_volume(volume) ||
          objects.find<PersistentVolumeClaim>(pod->ns, volume.claim_name_in(pod->name()))) {
        continue;
      }
      context.create(
          json_text(ephemeral_claim_manifest(*pod, volume)),
          Reason("EphemeralVolume.NeedsClaim").with("pod", key).with("volume", volume.name));
    }
  }

 private:
  struct ClaimIndex {
    std::map<std::string, std::string> users;  // Each claim's pod.
    // By pod: the claims that a deleted pod of that name left, each with that pod's uid.
    std::map<std::string, std::vector<std::pair<std::string, std::string>>> orphans;
  };
};

}  // namespace

const Controller& ephemeral_volume_controller() {
  static const EphemeralVolumeController controller;
  return controller;
}

}  // namespace schedscope
