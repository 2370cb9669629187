#include "plugins/volumes/volume_zone.h"

#include "base/sort.h"
#include "cluster/storage_classes.h"
#include "framework/cycle.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

std::array<Symbol, 4> location_labels() {
  return {kBetaZoneLabel, kBetaRegionLabel, kZoneLabel, kRegionLabel};
}

// A volume's older label is also compared with a node's newer one, but not the other way round.
std::optional<Symbol> node_location(const Labels& labels, Symbol key) {
  if (const auto value = labels.find(key)) return value;
  if (key == kBetaZoneLabel) return labels.find(kZoneLabel);
  return key == kBetaRegionLabel ? labels.find(kRegionLabel) : std::nullopt;
}

}  // namespace

std::vector<Requirement> location_of(const Object& volume) {
  std::vector<Requirement> location;
  for (const Symbol key : location_labels()) {
    const auto label = volume.labels.find(key);
    if (!label) continue;
    std::vector<Symbol> places = split_zones(*label);
    // Kubernetes passes over a label that it cannot parse.
    if (places.empty() || std::ranges::count(places, Symbol()) > 0) continue;
    sort_stably(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    location.push_back({key, Operator::In, std::move(places)});
  }
  return location;
}

bool is_within(const Requirement& location, const Labels& node_labels) {
  // A node that says nothing of where it is may be anywhere.
  const auto is_set = [&](Symbol key) { return node_labels.has(key); };
  return std::ranges::none_of(location_labels(), is_set) ||
         location.accepts(node_location(node_labels, location.key));
}

namespace {

struct VolumeZoneState {
  struct Need {
    Requirement rule;
    const PersistentVolume* volume;
    const PodVolume* mount;
  };

  std::vector<Need> needs;
  PreFilterResult lookup;  // Whether the pod's volumes could be found.
};

class VolumeZone : public Plugin {
 public:
  VolumeZone() : Plugin("VolumeZone", {Point::PreFilter, Point::Filter}) {}

  // The rule: a volume that has a zone or region label can be used only from there.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const auto& [needs, lookup] = cycle.state.read<VolumeZoneState>();
    // Reached only in a profile that leaves out this plugin's PreFilter.
    if (!lookup.status.is_success()) return lookup.status;
    for (std::size_t i = 0; i < needs.size(); ++i) {
      if (is_within(needs[i].rule, node.node->labels)) continue;
      return Status::unresolvable("node(s) had no available volume zone").for_constraint(i);
    }
    return Status::success();
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    if (cycle.pod.spec->volumes.empty()) return {Status::skip()};
    auto& [needs, lookup] = cycle.state.write(VolumeZoneState());
    for (const PodVolume& volume : cycle.pod.spec->volumes) {
      if (volume.source != PodVolume::Source::Claim) continue;
      lookup = add_needs(cycle, volume, needs);
      if (!lookup.status.is_success()) return lookup;
    }
    return {needs.empty() ? Status::skip() : Status::success()};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    return {{{{resource::kStorageClass, action::kAdd},
              after_class_added,
              Reason("VolumeZone.WhenClassWaits")},
             on_node(behaviour, action::kAdd | action::kUpdateNodeLabel),
             on_own_claim(action::kAdd | action::kUpdate, OwnClaims::Named),
             {{resource::kPersistentVolume, action::kAdd | action::kUpdate},
              after_volume_changed,
              Reason("VolumeZone.WhenVolumeMoves")}}};
  }

  static Hint after_class_added(const Handle&, const Pod&, const Change& change) {
    return change.new_as<StorageClass>()->waits_for_consumer
               ? Hint::queue("VolumeZone.ClassWaits")
               : Hint::skip("VolumeZone.ClassBindsAtOnce");
  }

  static Hint after_volume_changed(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("VolumeZone.NewVolume");
    return location_of(*change.before) == location_of(*change.after)
               ? Hint::skip("VolumeZone.VolumeStayed")
               : Hint::queue("VolumeZone.VolumeMoved");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status& status) const override {
    const auto& [needs, lookup] = cycle.state.read<VolumeZoneState>();
    if (!lookup.status.is_success()) return lookup.detail;
    const auto& [rule, volume, mount] = needs[status.constraint];
    const auto place = node_location(node.node->labels, rule.key);
    return {(place ? Reason("VolumeZone.OtherZone")
                         .with("volume", volume->key)
                         .with("wanted", rule.values)
                         .with("found", *place)
                   : Reason("VolumeZone.NoZoneLabel")
                         .with("volume", volume->key)
                         .with("wanted", rule.values)
                         .with("key", rule.key)),
            mount->field()};
  }

 private:
  static PreFilterResult add_needs(const Cycle& cycle, const PodVolume& mount,
                                   std::vector<VolumeZoneState::Need>& needs) {
    const ObjectStore& objects = cycle.handle.objects;
    const VolumeClaimRef claim = find_claim(objects, cycle.pod, mount);
    if (!claim) return reject_missing_claim(cycle.pod, mount);
    if (claim->volume_name.empty()) {
      if (waits_for_consumer(*claim, objects)) return {};
      return reject_volume(mount, why_unbound(*claim, objects),
                           Reason("VolumeZone.Unbound").with("claim", claim->name()));
    }
    const VolumeRef volume = objects.find<PersistentVolume>(claim->volume_name);
    if (!volume) {
      return reject_volume(mount, not_found("persistentvolume", claim->volume_name),
                           Reason("Volumes.NoSuchVolume")
                               .with("claim", claim->name())
                               .with("volume", claim->volume_name));
    }
    for (Requirement& rule : location_of(*volume)) {
      needs.push_back({std::move(rule), volume.get(), &mount});
    }
    return {};
  }

  static std::string why_unbound(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
    if (claim.storage_class.empty())
      return "PersistentVolumeClaim had no pv name and storageClass name";
    if (class_of(claim, objects)) return "PersistentVolume had no name";
    return not_found("storageclass.storage.k8s.io", claim.storage_class.view());
  }
};

}  // namespace

std::unique_ptr<Plugin> make_volume_zone() { return std::make_unique<VolumeZone>(); }

}  // namespace schedscope
